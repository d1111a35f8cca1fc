import assert from "node:assert/strict";
import { button, choose, paste, press, see } from "./actions";
import { suite } from "./suite";

suite("Tanks", {
  "animates a battle, whose table is the command line's": (lab) =>
    lab.open("worlds/tanks", async (page, token) => {
      await see(page, "Results of 10 rounds");
      await see(page, /^[1-9]\d+ \/ \d+$/);
      await press(page, "First");
      assert.equal(await page.locator(".tank").count(), 5);
      await press(page, "Last");
      assert((await page.locator(".tank").count()) <= 1);

      const [, winner, total] = await page
        .locator("tbody tr")
        .first()
        .locator("td")
        .allInnerTexts();
      const { printed, reply } = await paste(page, lab, token);
      assert.match(printed, new RegExp(`^1\t${winner}\t${total?.replace(",", "")}\t`, "m"));
      assert.equal(reply.rows[0].bot, winner);

      await choose(page, "rammer", "3");
      await see(page, "rammer 3");
    }),

  "holds a melee in the arena, and plays its replay": (lab) =>
    lab.open("arena", async (page) => {
      await choose(page, "Game", "tanks");
      await choose(page, "Format", "Melee");
      await press(page, "Create");
      await button(page, "Start").waitFor();
      assert.equal(await button(page, "Play by hand").count(), 0);
      await press(page, "Start");
      await see(page, /1 of 1 game played/);
      await page.getByRole("link", { name: "Game 1" }).click();
      await see(page, /^[1-9]\d+ \/ \d+$/);
      await press(page, "First");
      await see(page, "[evader] 100");
    }),
});
