import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { AWKWARD, button, choose, download, giveFile, paste, press, retype, see } from "./actions";
import { suite } from "./suite";

suite("Classify and Infer", {
  "the tennis example gives Quinlan's tree, and classifies a row": (lab) =>
    lab.open("classify", async (page, token) => {
      const tree = page.getByRole("img", { name: "The decision tree" });
      await tree.waitFor();
      assert.deepEqual(await tree.locator(".max title").allTextContents(), [
        "Outlook",
        "Wind",
        "Humidity",
      ]);
      await page.getByRole("table", { name: "Confusion matrix" }).waitFor();
      await choose(page, "Outlook", "Sunny");
      await choose(page, "Humidity", "High");
      await page.getByLabel("Prediction").getByText("No").waitFor();
      assert.match((await paste(page, lab, token)).printed, /accuracy/);
      await download(page, "Download", lab);
      assert.match((await paste(page, lab, token, "The same row")).printed, /^No/m);
    }),

  "a file larger than a message is uploaded, and its labels stay text": (lab) =>
    lab.open("classify", async (page, token) => {
      const label = `"${AWKWARD.replaceAll('"', '""')}"`;
      const table = `size,kind\n${`1,${label}\n2,plain\n`.repeat(80_000)}`;
      assert(table.length > 4 << 20);
      await see(page, "Predicting Play");
      await giveFile(page, "Choose a file", "my data's.csv", table);
      await see(page, "Predicting kind");
      await page.getByRole("rowheader", { name: AWKWARD }).waitFor();
      writeFileSync(`${lab.folder}/my data's.csv`, table);
      await page.reload();
      await see(page, "Predicting kind");
      await choose(page, "Learner", "bayes");
      assert.equal((await paste(page, lab, token)).reply.description.rows, "160000");
    }),

  "a column can be left out, as a note's option says": (lab) =>
    lab.open("classify", async (page, token) => {
      await page.getByLabel("Outlook", { exact: true }).waitFor();
      await page.getByText("How to read the file").click();
      await page.getByLabel("--column NAME=ignored").fill("Outlook, Wind");
      await press(page, "Train");
      await page.getByLabel("Outlook", { exact: true }).waitFor({ state: "detached" });
      await page.getByLabel("Humidity", { exact: true }).waitFor();
      assert.equal(await page.getByLabel("Wind", { exact: true }).count(), 0);
      const { reply } = await paste(page, lab, token);
      assert.doesNotMatch(JSON.stringify(reply.description), /Sunny/);
    }),

  "curves grow while a network trains, until it is cancelled": (lab) =>
    lab.open("classify", async (page) => {
      await choose(page, "Example", "Spirals, by a network");
      await page.getByText("Options of network").click();
      await page.getByLabel("epochs").fill("100000");
      await press(page, "Train");
      await page.getByRole("img", { name: "Chart by epoch" }).first().waitFor();
      await press(page, "Cancel");
      await see(page, "Cancelled.");
    }),

  "two calls make a burglary 28.4% likely, as in the textbook": (lab) =>
    lab.open("infer/network", async (page, token) => {
      const state = (name: string) => page.getByRole("group", { name }).getByRole("button").first();
      await state("Burglary").getByText("1.6%").waitFor();
      await state("MaryCalls").click();
      await state("Burglary").getByText("28.4%").waitFor();
      assert.match((await paste(page, lab, token)).printed, /Burglary\ttrue\t0\.284/);
    }),

  "a mixture finds two clusters, and draws rows": (lab) =>
    lab.open("classify/mixture", async (page, token) => {
      await see(page, "2 components");
      await page.getByRole("img", { name: "Chart by wait" }).waitFor();
      await page.getByText("Options of mixture").click();
      await page.getByLabel("components").fill("1");
      await retype(page, "Table", "x\n1.5\n2.5\n3.25\n4.75\n");
      await page.getByRole("cell", { name: "x 3", exact: true }).waitFor();
      assert.equal((await paste(page, lab, token)).reply.components.length, 1);
      const rows = readFileSync(await download(page, "Synthetic rows", lab), "utf8");
      assert.equal(rows.trim().split("\n").length, 1001);
    }),

  "a network is searched for, and one with a hidden bag keeps the candies' shares": (lab) =>
    lab.open("infer/fitting", async (page, token) => {
      // Nine of the 14 days are played, and 560 of the 1,000 candies are cherry.
      await page.getByRole("group", { name: "Play" }).getByText("64.3%").waitFor();
      assert.match((await paste(page, lab, token)).printed, /variable Outlook/);
      await page.getByText("How to read the file").click();
      await page.getByLabel("--ignore").fill("Outlook");
      await page.getByRole("group", { name: "Outlook" }).waitFor({ state: "detached" });
      assert.doesNotMatch((await paste(page, lab, token)).printed, /variable Outlook/);
      await choose(page, "Example", "Candy, with a hidden bag");
      await page.getByRole("group", { name: "Flavor" }).getByText("56.0%").waitFor();
      assert.match((await paste(page, lab, token)).printed, /variable Bag/);
    }),

  "the oil wildcatter has Raiffa's values, also after a test": (lab) =>
    lab.open("infer/decision", async (page, token) => {
      await page.getByRole("definition").getByText("22.5").waitFor();
      await page.getByRole("definition").getByText("+32.5").waitFor();
      await page.getByLabel("Given").fill("Test = yes, Result=closed");
      await see(page, "yes: 77.5, no: -10");
      assert.match((await paste(page, lab, token)).printed, /expected utility 77.5/);
    }),

  "the grid world has the textbook's values, and steps through iterations": (lab) =>
    lab.open("infer/grid", async (page, token) => {
      await page.getByTitle("1,1").getByText("0.705").waitFor();
      await page.getByTitle("1,1").getByRole("img", { name: "N" }).waitFor();
      await press(page, "First");
      await page.getByTitle("1,1").getByText("-0.040").waitFor();
      assert.match((await paste(page, lab, token)).printed, /^1,1\tN\t0\.705/m);
      await choose(page, "Method", "q-learning");
      await see(page, "mean return");
      await paste(page, lab, token);
    }),

  "an HMM's posteriors follow the observations, and a wrong one is named": (lab) =>
    lab.open(
      "infer/hmm",
      async (page, token) => {
        await see(page, "120");
        await choose(page, "Example", "Umbrella");
        await page.getByRole("img", { name: "rain rain dry rain rain" }).waitFor();
        await button(page, "Filtered").click();
        assert.match((await paste(page, lab, token)).printed, /0\.818/);
        await retype(page, "Observations", "umbrella parasol");
        await page.getByRole("alert").getByText("parasol").waitFor();
        await retype(page, "Observations", "day,seen\n1,umbrella\n2,umbrella\n");
        await page.getByRole("alert").getByText("--column").waitFor();
        await page.getByText("How to read the file").click();
        await page.getByLabel("--column").fill("seen");
        await page.getByRole("img", { name: "rain rain" }).waitFor();
        const { printed, reply } = await paste(page, lab, token);
        assert.match(printed, /0\.818/);
        assert.deepEqual(reply.lengths, [2]);
      },
      { expectsRefusals: true },
    ),
});
