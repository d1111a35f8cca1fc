import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, choose, download, press, see } from "./actions";
import { suite } from "./suite";

suite("Arena", {
  "lets a person play a match, and shows its standings and replays": (lab) =>
    lab.open("arena", async (page) => {
      await page.getByLabel("Name").fill("friendly");
      await choose(page, "Game", "connect4");
      await page.getByLabel("Built-in players").fill("7");
      await press(page, "Create");
      await press(page, "Play by hand");
      await see(page, "You have entered");
      await press(page, "Start");
      await see(page, "Your move");
      await page.getByRole("cell", { name: "Being played" }).waitFor();
      await press(page, /^Column 1/);
      await button(page, "Resign").waitFor();
      for (const game of [1, 2]) {
        await page.waitForTimeout(300);
        await press(page, "Resign");
        await see(page, new RegExp(`Game ${game}, .*resigned`));
      }
      await see(page, /2 of 2 games played · seed \d+/);
      await see(page, "The tournament is over");
      assert.match(
        readFileSync(await download(page, "CSV", lab), "utf8"),
        /1,\[level 7\],2,2,2,0,0,0/,
      );

      await page.getByRole("link", { name: "Game 1" }).click();
      await see(page, /Game 1: /);
      await page.locator(".disc").first().waitFor();
      await page
        .getByRole("group", { name: "Replay" })
        .getByRole("button", { name: "First" })
        .click();
      await see(page, /^0 \/ \d+$/);
    }),

  "follows a game of built-in players to its end": (lab) =>
    lab.open("arena", async (page) => {
      lab.asAdmin(
        "lyceum arena create backgammon --name live --starts-with 0 --player move-time=5 --player level=1",
      );
      await page.getByRole("link", { name: "live" }).click();
      await page.getByRole("link", { name: "Game 2" }).click();
      await page.locator("p.centred", { hasText: /(1 – 0|0 – 1)$/ }).waitFor();
      assert.equal(await button(page, "Stop").count(), 0);
    }),
});
