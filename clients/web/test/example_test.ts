import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { it } from "node:test";
import { exampleText, see } from "./actions";
import { openLab } from "./lab";

it("the example game is played from another origin, with a key for moves", async () => {
  const site = createServer().listen(0, "127.0.0.1");
  await once(site, "listening");
  const otherOrigin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  const lab = await openLab(["--allow-origin", otherOrigin]);
  const key = lab.asAdmin("lyceum key create arcade --service game --method ChooseMove");
  const html = exampleText("browser/tictactoe.html")
    .replace("http://localhost:8050", lab.origin)
    .replace("YOUR KEY", key);
  site.on("request", ({ url }, response) => {
    const isScript = url === "/tictactoe.js";
    response.setHeader("Content-Type", isScript ? "text/javascript" : "text/html");
    response.end(isScript ? exampleText("browser/tictactoe.js") : html);
  });
  try {
    await lab.visit(
      async (page) => {
        await page.goto(otherOrigin);
        await page.getByRole("button").first().click();
        await see(page, "Your move.");
        // Only the centre holds against a corner.
        assert.deepEqual(await page.getByRole("button").allTextContents(), [
          "x",
          "",
          "",
          "",
          "o",
          "",
          "",
          "",
          "",
        ]);
        await page.getByRole("button").nth(1).click();
        await page.getByRole("button").nth(2).getByText("o").waitFor();
        await page.getByRole("button").nth(8).click();
        await see(page, "Lyceum wins.");
      },
      { otherOrigin },
    );
  } finally {
    site.close();
    await lab.close();
  }
});
