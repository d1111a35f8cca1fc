import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { awaitTurn, button, choose, MOVE_CARD, paste, press, see } from "./actions";
import { suite } from "./suite";

/** Changes what a page has stored, as if the user had left it later in the game. */
async function resume(
  page: Page,
  path: string,
  change: (stored: Record<string, unknown>) => object,
) {
  const entries = await page.evaluate(() => Object.entries(localStorage));
  const [key = "", text] = entries.find(([key]) => key.endsWith(path)) ?? [];
  const stored = JSON.parse(text);
  const changed = JSON.stringify({ ...stored, ...change(stored) });
  await page.evaluate(({ key, changed }) => localStorage.setItem(key, changed), { key, changed });
  await page.reload();
}

const resumeGo = (page: Page, moves: string) =>
  resume(page, "play/go", () => ({
    plies: moves.split(" ").map((move, index) => ({ move, by: index % 2 ? "white" : "black" })),
  }));

const figure = async (page: Page, name: string) =>
  Number.parseInt(
    (await page.locator(`dt:text-is("${name}") + dd`).first().innerText()).replace(",", ""),
    10,
  );

async function pipsOf(page: Page, seats: string) {
  const tiles = await page
    .locator(`:is(${seats}) .domino`)
    .evaluateAll((all) => all.map((it) => it.getAttribute("aria-label")));
  return (tiles.join().match(/\d/g) ?? []).reduce((sum, pips) => sum + Number(pips), 0);
}

suite("Go, dominoes, prediction and self-play", {
  "Go captures, and scores by area after two passes": (lab) =>
    lab.open("play/go", async (page) => {
      await choose(page, "Board", "5 × 5");
      const walls = "C1 D1 C2 D2 C3 D3 C4 D4 C5 D5 A2 A1";
      await resumeGo(page, walls);
      await press(page, "B1");
      await see(page, "Captured by Black 1, by White 0");
      await resumeGo(page, `${walls} B1 pass`);
      await see(page, "Lyceum passed");
      await press(page, "Pass");
      // Three columns against two.
      await see(page, "Black 15, White 10 + 7.5 komi: White wins by 2.5");
      await press(page, "Review");
      await see(page, /You made \d+ mistake/);
    }),

  "Go places a handicap, and is played by the arrow keys": (lab) =>
    lab.open("play/go", async (page, token) => {
      await choose(page, "Board", "19 × 19");
      await choose(page, "You play", "White");
      await choose(page, "Handicap", "2");
      await button(page, "D4 black").waitFor();
      await button(page, "Q16 black").waitFor();
      await see(page, "Your move");
      await page.locator(".square[tabindex='0']").focus();
      for (const key of ["ArrowLeft", "ArrowUp", "Enter"]) await page.keyboard.press(key);
      await button(page, "J11 white").waitFor();
      await awaitTurn(page, 2);
      assert.match((await paste(page, lab, token, MOVE_CARD)).printed, /SZ\[19\].*HA\[2\]/);
    }),

  "a match of dominoes is played to 100, from the user's view alone": (lab) =>
    lab.open(
      "play/dominoes",
      async (page, token) => {
        await choose(page, "Level", "2");
        await page.getByLabel("Show who holds what").check();
        // Without the pauses between turns.
        await page.addInitScript(() => {
          const real = setTimeout;
          Object.assign(window, { setTimeout: (wake: () => void) => real(wake) });
        });
        await see(page, "Your turn");
        await resume(page, "play/dominoes", ({ whole }) => ({
          whole: `${whole}`.replace("0:0", "70:70"),
        }));
        await see(page, "Your turn");
        assert.equal(await page.locator(".south .domino").count(), 7);
        assert.equal(await page.locator(".seat:not(.south) .domino:not(.back)").count(), 0);
        assert.match(await page.locator("pre").first().innerText(), /(\/ ?\? ?){3}/);
        const { printed, reply } = await paste(page, lab, token, "The same probabilities");
        assert.match(printed, /^north\tmust pass/m);
        assert.equal(
          await page.locator(".beliefs .right").count(),
          3 * (8 + reply.players[0].holds.length),
        );
        assert((await paste(page, lab, token, MOVE_CARD)).reply.move);
        await page.getByLabel("Show who holds what").uncheck();

        const ending = page.getByRole("heading", { name: /team wins|opponents win/ });
        const choices = page
          .locator(".dominoes .legal, .ways button")
          .or(button(page, "Next hand"));
        let scores = [70, 70];
        for (let isOver = false; !isOver; ) {
          await choices.or(ending).first().waitFor();
          isOver = await ending.isVisible();
          if (isOver || (await button(page, "Next hand").isVisible())) {
            const [ours = 0, theirs = 0] = scores;
            const allowed = [
              [ours + (await pipsOf(page, ".east, .west")), theirs],
              [ours, theirs + (await pipsOf(page, ".south, .north"))],
              scores,
            ];
            scores = [await figure(page, "You and partner"), await figure(page, "East and West")];
            assert(allowed.map(String).includes(String(scores)), `${scores} after ${allowed[2]}`);
          }
          if (!isOver) await choices.last().press("Enter");
        }
        assert(Math.max(...scores) >= 100);
      },
      { token: lab.adminToken },
    ),

  "the 4-gram says Tails with 4 of 6, but only when asked or after the throw": (lab) =>
    lab.open("play/prediction", async (page, token) => {
      await choose(page, "Game", "Penny matching");
      const fourGram = page.getByRole("row", { name: /^4-gram/ });
      await fourGram.waitFor();
      assert.equal(await page.locator(".guesses .badge").count(), 0);
      // H-T-T is followed four times by T and twice by H.
      for (const key of `${"httt".repeat(4)}htthtthtt`) await page.keyboard.press(key);
      await page.reload();
      await fourGram.getByText(/ of [1-9]/).waitFor();
      assert.equal(await fourGram.getByText("66.7%").count(), 0);
      await page.getByLabel("Show the next guesses").check();
      await fourGram.getByText("66.7%").waitFor();
      await page.getByLabel("Show the next guesses").uncheck();
      await press(page, "Heads");
      await see(page, "your Heads");
      assert.match(await fourGram.innerText(), /Tails\s+66\.7%/);
      const { printed, reply } = await paste(page, lab, token);
      assert.equal(printed.split("\n")[0], reply.matches[0].played);
      assert.equal(reply.matches[0].wins, await figure(page, "Lyceum won"));
    }),

  "on the grid, a step goes only to a cell beside the last": (lab) =>
    lab.open("play/prediction", async (page, token) => {
      await choose(page, "Game", "4 × 4 grid, step by step");
      assert((await paste(page, lab, token)).reply.matches[0].next);
      await press(page, "A1");
      await see(page, "your A1");
      assert.deepEqual(await page.locator(".legal").allTextContents(), ["B1", "A2"]);
    }),

  "self-play outlasts a reload, keeps its model when cancelled, and plays": (lab) =>
    lab.open(
      "play/training",
      async (page, token) => {
        lab.shell("lyceum train <(printf 'a,b\\n1,x\\n2,y\\n') --out table", lab.asUser(token));
        await choose(page, "Game", "Go");
        await page.getByLabel("Games", { exact: true }).fill("100000");
        await page.getByText("Options of td").click();
        await page.getByLabel("curve-points").fill("1000");
        await page.getByLabel("curve-pairs").fill("2");
        await press(page, "Train");
        await page.getByRole("heading", { name: "my-go" }).waitFor();
        await page.reload();
        await page.locator("section:has-text('my-go') circle").first().waitFor();
        await press(page, "Cancel");
        await see(page, "Stored as my-go@1");
        await see(page, "of 100,000");
        const playedFirst = await figure(page, "Games");
        await press(page, "Go on training");
        await page.getByRole("status").getByText("score").waitFor();
        await press(page, "Cancel");
        await see(page, "Stored as my-go@2");
        assert((await figure(page, "Games")) > playedFirst);
        await page.getByLabel("Games", { exact: true }).fill("4");
        assert.match((await paste(page, lab, token)).printed, /after 4 of 4 games/);

        await press(page, "Play against it");
        await press(page, "E5");
        await awaitTurn(page, 2);
        assert((await paste(page, lab, token, MOVE_CARD)).reply.move);
        await press(page, "CLI");
        await see(page, "--model=my-go@2");
        const opponents = await page.getByLabel("Opponent").locator("option").allTextContents();
        assert(opponents.includes("my-go@3") && !opponents.includes("table@1"), `${opponents}`);
      },
      { expectsRefusals: true },
    ),
});
