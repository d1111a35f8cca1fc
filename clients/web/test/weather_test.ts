import assert from "node:assert/strict";
import { AWKWARD, choose, download, giveFile, paste, press, see } from "./actions";
import { suite } from "./suite";

suite("Weather", {
  "the example is forecast, scored beside the simple rules, and updated": (lab) =>
    lab.open("apps/weather", async (page, token) => {
      await see(page, "Valley at 2024-06-11 05:00");
      await see(page, "Same as now");
      await choose(page, "Ahead", "12 h");
      await press(page, "Train");
      await see(page, "Valley at 2024-06-11 11:00");
      assert.match((await paste(page, lab, token)).printed, /12 hours ahead/);
      await download(page, "Download", lab);
      const { printed, reply } = await paste(page, lab, token, "The same forecast");
      assert.equal(printed.split("\t")[0], reply.conditions[0].name);
      await press(page, "Learn them too");
      await see(page, "240 new hours");
    }),

  "an uploaded file's conditions stay text": (lab) =>
    lab.open("apps/weather", async (page) => {
      const night = `"${AWKWARD.replaceAll('"', '""')}"`;
      const rows = Array.from({ length: 24 * 9 }, (_, hour) => {
        const time = new Date(Date.UTC(2020, 0, 1, hour)).toISOString();
        return `${time},${hour % 24 < 12 ? night : "bright"}\n`;
      });
      await see(page, "Same as now");
      await giveFile(page, "Choose a file", "mine.csv", `time,condition\n${rows.join("")}`);
      await see(page, `at 2020-01-10 05:00: ${AWKWARD}`);
    }),
});
