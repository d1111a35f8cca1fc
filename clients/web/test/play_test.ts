import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { awaitTurn, choose, MOVE_CARD, paste, press, see } from "./actions";
import { suite } from "./suite";

const movesOf = (page: Page) => page.locator(".steps code").allTextContents();

suite("Play", {
  "tic-tac-toe is lost by a blunder, which the review finds": (lab) =>
    lab.open("play/tictactoe", async (page) => {
      await choose(page, "Level", "4");
      // Each reply is forced: the centre, a block, and then the win that c3 overlooks.
      for (const [index, square] of ["a1", "b1", "c3"].entries()) {
        await page.locator(".legal").and(page.getByLabel(square)).press("Enter");
        await awaitTurn(page, 2 * index + 2);
      }
      await see(page, "Lyceum wins");
      await see(page, "-1.00");
      await press(page, "Review");
      await see(page, "You made 1 mistake.");
      await see(page, "better: a3");
    }),

  "Connect Four has hints, undo, and a game that outlasts a reload": (lab) =>
    lab.open("play/connect4", async (page, token) => {
      await press(page, "Hint");
      await see(page, "Hint: 4"); // The only winning first move.
      await press(page, "Column 4");
      await awaitTurn(page, 2);
      await page.reload();
      await awaitTurn(page, 2);
      assert.equal(await page.locator(".disc").count(), 2);
      assert.match((await paste(page, lab, token, MOVE_CARD)).printed, /^\d\t4\d\d$/m);
      await press(page, "Undo");
      await see(page, "No moves yet.");
    }),

  "checkers offers the four front men, and moves one by two clicks": (lab) =>
    lab.open("play/checkers", async (page) => {
      await see(page, "Your move");
      assert.deepEqual(await page.locator(".legal small").allTextContents(), [
        "12",
        "11",
        "10",
        "9",
      ]);
      await press(page, "11 black");
      await press(page, "15");
      await awaitTurn(page, 2);
      assert.equal((await movesOf(page))[0], "11-15");
    }),

  "backgammon takes a play one die at a time, from either side": (lab) =>
    lab.open("play/backgammon", async (page, token) => {
      await choose(page, "You play", "O");
      await awaitTurn(page, 3);
      await page.getByLabel("Point 13: 5 of yours").waitFor();
      await page.getByLabel("Point 6: 5 of yours").waitFor();
      for (let dice = await page.locator(".die").count(); dice > 0; --dice) {
        await page.locator(".legal").last().click();
        await page.locator(".target").first().click();
      }
      await page.locator(".steps li").nth(3).waitFor();
      assert((await paste(page, lab, token, MOVE_CARD)).reply.move);
    }),

  "Pacman runs by himself, and obeys the arrow keys": (lab) =>
    lab.open("play/pacman", async (page, token) => {
      await see(page, /Score [1-9]\d/);
      await press(page, "Pause");
      assert.match(
        (await paste(page, lab, token, MOVE_CARD)).printed,
        /^(North|South|East|West|Stop)\t/,
      );
      await press(page, "New game");
      await page.keyboard.press("ArrowLeft");
      await page.locator(".pacman[transform='rotate(180)']").waitFor();
    }),

  "the game tree shows what was pruned, and when": (lab) =>
    lab.open("play/tree", async (page, token) => {
      await see(page, "Best move: c");
      assert.deepEqual(await page.locator(".node.pruned title").allTextContents(), ["11", "2"]);
      await press(page, "First");
      assert.equal(await page.locator(".node.pruned").count(), 0);
      assert.match((await paste(page, lab, token)).printed, /b <= 4/);
    }),
});
