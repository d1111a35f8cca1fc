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

      await choose(page, "Rammers", "3");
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

  "shows staff the live game of a bot that speaks JSON": (lab) =>
    lab.open(
      "arena",
      async (page) => {
        lab.asAdmin("lyceum arena create tanks --name live --starts-with 1 --player wanderer");
        const call = async (method: string, request: object) =>
          (await lab.call(`ArenaService/${method}`, request)).json();
        const drive = async (from: number, to: number) => {
          for (let tick = from; tick < to; tick++) {
            const { turn } = await call("NextTurn", { tournament: "live" });
            assert.equal(turn.view.world["@type"], "type.googleapis.com/lyceum.v1.TankObservation");
            assert.equal(turn.view.world.tick ?? 0, tick);
            await call("Move", { turn: turn.id, move: "turn=10" });
          }
        };
        await call("Enter", { tournament: "live" });
        await drive(0, 5);
        await page.getByRole("link", { name: "live" }).click();
        await page.getByRole("link", { name: "Game 1" }).click();
        await see(page, "5 / 5");
        await drive(5, 25);
        await see(page, "25 / 25");
      },
      { token: lab.adminToken },
    ),
});
