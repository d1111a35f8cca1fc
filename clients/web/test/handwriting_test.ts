import assert from "node:assert/strict";
import { resolve } from "node:path";
import type { Page } from "playwright-core";
import { choose, download, exampleText, paste, press, see } from "./actions";
import { suite } from "./suite";

const strokesOf = (file: string): number[][][] =>
  JSON.parse(exampleText(`handwriting/${file}`).split("\n")[0] ?? "").strokes;

/** Leaves the pen down at the end. */
async function draw(page: Page, [stroke]: number[][][]) {
  const box = await page.getByRole("img", { name: "Drawing pad" }).boundingBox();
  assert(box && stroke);
  for (const [index, [x = 0, y = 0]] of stroke.entries()) {
    await page.mouse.move(box.x + (x * box.width) / 100, box.y + (y * box.height) / 100);
    if (index === 0) await page.mouse.down();
  }
}

const guessed = (page: Page, label: string | RegExp) =>
  page.getByLabel("Best guess").getByText(label).waitFor();

suite("Handwriting", {
  "a character is guessed while it is drawn, and a PNG when it is opened": (lab) =>
    lab.open("apps/handwriting", async (page, token) => {
      await draw(page, strokesOf("lyceum.jsonl"));
      await guessed(page, "L");
      await page.mouse.up();
      const { printed, reply } = await paste(page, lab, token);
      assert.match(printed, /^L\t/);
      assert.equal(reply.characters[0].guesses[0].label, "L");
      await page.getByLabel("Open a PNG").setInputFiles("../../examples/handwriting/seven.png");
      await guessed(page, "7");
      await choose(page, "Start from", "Classic 256-25-36");
      await download(page, "Download", lab);
      assert.match(lab.shell("lyceum model describe hand.model"), /256-25-36/);
    }),

  "a correction is learnt, saved under a name, and forgotten": (lab) =>
    lab.open("apps/handwriting", async (page, token) => {
      await draw(page, strokesOf("my_hand.jsonl"));
      await page.mouse.up();
      await guessed(page, /[^A]/);
      await page.waitForLoadState("networkidle");
      await page.getByLabel("It is really").fill("a");
      await press(page, "Teach it");
      await guessed(page, "A");
      await download(page, "Download", lab);
      assert.match((await paste(page, lab, token)).printed, /^A\t/);
      await press(page, "Save");
      await see(page, "Saved as my hand@1");
      await press(page, "Forget this A");
      await guessed(page, /[^A]/);
      await choose(page, "Start from", "my hand");
      await guessed(page, "A");
    }),

  "only handwriting models are offered to start from": (lab) =>
    lab.open(
      "apps/handwriting",
      async (page, token) => {
        const examples = resolve("../../examples");
        lab.shell(
          `lyceum critic rate taste ${examples}/composer/tunes.abc 5,1,4
           lyceum handwriting teach ${examples}/handwriting/my_hand.jsonl --out mine`,
          lab.asUser(token),
        );
        await page.reload();
        await choose(page, "Start from", "mine");
        assert.equal(await page.getByRole("option", { name: "taste" }).count(), 0);
      },
      { expectsRefusals: true },
    ),
});
