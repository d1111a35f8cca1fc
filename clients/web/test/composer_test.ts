import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, choose, download, paste, press, see } from "./actions";
import { suite } from "./suite";

suite("Composer", {
  "a tune is shown, played, saved and repeated by the commands": (lab) =>
    lab.open("apps/composer", async (page, token) => {
      await page.getByRole("img", { name: /Sheet Music for "Seed 1,/ }).waitFor();
      const abc = readFileSync(await download(page, "ABC", lab), "utf8");
      const { printed, reply } = await paste(page, lab, token);
      assert.deepEqual([printed, reply.tunes[0].abc], [abc, abc]);
      const midi = readFileSync(await download(page, "MIDI", lab));
      assert.equal(midi.toString("base64"), reply.tunes[0].midi);

      await page.evaluate(() => {
        const { stop } = OscillatorNode.prototype;
        OscillatorNode.prototype.stop = function (when = 0) {
          const { dataset } = document.body;
          dataset.end = String(Math.max(Number(dataset.end ?? 0), when - this.context.currentTime));
          stop.call(this, when);
        };
      });
      await press(page, "Play");
      // 16 bars of 4 beats, at 108 a minute.
      const seconds = Number(await page.locator("body").getAttribute("data-end"));
      assert(Math.abs(seconds - (64 * 60) / 108) < 0.5, String(seconds));
      await press(page, "Stop");
      await button(page, "Play").waitFor();
    }),

  "ratings add up in a critic on the server, and a bad brief is named": (lab) =>
    lab.open(
      "apps/composer",
      async (page, token) => {
        await press(page, "5 stars");
        await see(page, "Your critic has 1 rating.");
        await choose(page, "Metre", "6/8");
        await see(page, "Rate it");
        await press(page, "1 star");
        await see(page, "Your critic has 2 ratings.");
        await press(page, "New tune");
        await see(page, "--critic=my-critic@2");
        const { printed, reply } = await paste(page, lab, token);
        assert.equal(printed, reply.tunes[0].abc);
        await page.getByLabel("Chords").fill("I H");
        await page.getByRole("alert").getByText("'H' is no chord").waitFor();
      },
      { expectsRefusals: true },
    ),
});
