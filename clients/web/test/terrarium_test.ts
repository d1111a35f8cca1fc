import assert from "node:assert/strict";
import { choose, paste, press, see } from "./actions";
import { suite } from "./suite";

suite("Terrarium", {
  "a world is animated beside the experiment": (lab) =>
    lab.open("worlds/terrarium", async (page, token) => {
      await choose(page, "Rival", "random");
      await page.getByRole("cell", { name: "random" }).waitFor();
      await page.getByRole("slider").fill("1200");
      await page.getByRole("img", { name: "The terrarium at tick 1200" }).waitFor();
      await see(page, "random 0");
      const { printed, reply } = await paste(page, lab, token);
      const lead = reply.lead.value.toFixed(2);
      assert(printed.includes(`leads by ${lead}`));
      await see(page, `leads by ${lead}`);
    }),

  "a new learner is trained, and fears a carnivore that a click places": (lab) =>
    lab.open("worlds/learner", async (page, token) => {
      await press(page, "Train");
      await see(page, "--model=herbivore@1");
      await press(page, "Carnivore");
      await page.locator(".terrarium g").first().click();
      await see(page, "printf");
      const { values, rows } = (await paste(page, lab, token)).reply;
      assert.equal(rows[0][0], "X");
      assert(values[1] < 0.4 && values[7] > 0.6);
    }),
});
