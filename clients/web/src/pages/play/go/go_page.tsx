import type { GameState } from "@proto/games_pb";
import { withoutEmpty } from "@/ui/catalog";
import { Button, Select } from "@/ui/controls";
import { range } from "@/ui/format";
import { Badge } from "@/ui/layout";
import { DuelPage } from "../duel/duel_page";
import type { BoardProps, DuelGame, OptionsProps } from "../duel/game";
import { Board } from "./board";

const USUAL_SIZE = "9";
const SIZES = range(15).map((index) => String(5 + index));
const KOMIS = [...range(20).map((halves) => String(halves / 2)), "12.5", "15.5", "20.5", "24.5"];

/** One stone would only be Black's first move. */
function handicapsFor(size: number) {
  const most = size < 7 ? 1 : size === 7 || size % 2 === 0 ? 4 : 9;
  return range(most - 1).map((index) => String(2 + index));
}

function Options({ options, onChange }: OptionsProps) {
  const { size = USUAL_SIZE, handicap = "", komi = "" } = options;
  const change = (to: typeof options) => onChange(withoutEmpty({ ...options, ...to }));
  const resize = (size: string) =>
    change({ size, handicap: handicapsFor(Number(size)).includes(handicap) ? handicap : "" });
  return (
    <>
      <Select
        label="Board"
        choices={SIZES.map((it) => [it, `${it} × ${it}`] as const)}
        value={size}
        onChange={resize}
      />
      <Select
        label="Handicap"
        choices={[["", "None"], ...handicapsFor(Number(size))]}
        value={handicap}
        onChange={(handicap) => change({ handicap })}
      />
      <Select
        label="Komi"
        choices={[["", `Usual: ${handicap ? 0.5 : 7.5}`], ...KOMIS]}
        value={komi}
        onChange={(komi) => change({ komi })}
      />
    </>
  );
}

function tallyOf({ drawing, rows }: GameState) {
  const figures = /captured (\d+), white \(O\) (\d+); komi ([\d.]+)/.exec(drawing) ?? [];
  const [, byBlack = 0, byWhite = 0, komi = 0] = figures.map(Number);
  const area = (colour: string) =>
    rows.flatMap(({ cells }) => cells).filter(({ piece }) => piece.startsWith(colour)).length;
  return { byBlack, byWhite, komi, black: area("black"), white: area("white") };
}

function Footer({ state, plies, side, legal, onMove }: BoardProps) {
  const { byBlack, byWhite, komi, black, white } = tallyOf(state);
  const lead = black - white - komi;
  const result =
    lead === 0 ? "a draw" : `${lead > 0 ? "Black" : "White"} wins by ${Math.abs(lead)}`;
  const last = plies.at(-1);
  const canPass = legal.includes("pass");
  return (
    <div class="row go-footer" aria-live="polite">
      <span class="muted">
        Captured by Black {byBlack}, by White {byWhite}
      </span>
      {state.payoff === undefined ? (
        <>
          {last?.move === "pass" && last.by !== side && <Badge tone="warn">Lyceum passed</Badge>}
          <Button aria-disabled={!canPass} onClick={() => canPass && onMove("pass")}>
            Pass
          </Button>
        </>
      ) : (
        <b>
          Black {black}, White {white} + {komi} komi: {result}
        </b>
      )}
    </div>
  );
}

const GO: DuelGame = {
  name: "go",
  players: ["black", "white"],
  Board,
  Options,
  Footer,
  refusesModel: ({ size = USUAL_SIZE }) =>
    size === USUAL_SIZE ? undefined : "A trained model plays only on 9 × 9.",
  level: 3,
  // Every move of a playout counts as a node.
  effort: 5n,
  extension: "sgf",
  help: "Two passes end the game. Every stone then counts as alive, so capture dead ones first.",
};

export default () => <DuelPage game={GO} />;
