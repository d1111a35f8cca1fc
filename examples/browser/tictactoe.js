// A game client that knows no rules: the server checks each move, and answers it.
const { server, key } = document.body.dataset;
const [board, status] = document.querySelectorAll("#board, #status");
const cells = Array.from({ length: 9 }, () => board.appendChild(document.createElement("button")));
let position = ".../.../...";

async function chooseMove(moves) {
  const response = await fetch(`${server}/lyceum.v1.GameService/ChooseMove`, {
    method: "POST",
    headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
    body: JSON.stringify({ position: { game: "tictactoe", position, moves } }),
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.message);
  return reply;
}

async function play(index) {
  const reply = await chooseMove(["abc"[index % 3] + Math.ceil((index + 1) / 3)]);
  position = reply.position;
  const marks = position.replaceAll("/", "");
  for (const [i, cell] of cells.entries()) cell.textContent = marks[i].replace(".", "");
  return reply.plies_to_end === 1 ? "Lyceum wins." : reply.move ? "Your move." : "Game over.";
}

for (const [index, cell] of cells.entries()) {
  cell.onclick = async () => {
    status.textContent = await play(index).catch((error) => error.message);
  };
}
