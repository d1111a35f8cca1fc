import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, download, giveFile, paste, press, retype, see } from "./actions";
import { suite } from "./suite";

suite("Accounts", {
  "a link signs in once, and leaves no code in the address": async (lab) => {
    const code = /#code=\S+/.exec(lab.asAdmin("lyceum web"))?.[0];
    await lab.visit(async (page) => {
      await page.goto(`${lab.origin}/${code}`);
      await page.getByRole("link", { name: "Admin" }).waitFor();
      assert.equal(page.url(), `${lab.origin}/`);
    });
    await lab.visit(
      async (page) => {
        await page.goto(`${lab.origin}/${code}`);
        await page.getByRole("alert").waitFor();
        await page.getByLabel("Your token").waitFor();
      },
      { expectsRefusals: true },
    );
  },

  "the browser keeps no token, and the next user sees nobody else's work": (lab) =>
    lab.open("infer/grid", async (page, token) => {
      await retype(page, "World", "// mine\nS . +1");
      assert(!(await page.evaluate(() => JSON.stringify(localStorage))).includes(token));
      assert.equal(await page.getByRole("link", { name: "Admin" }).count(), 0);
      await page.getByRole("link", { name: "Account" }).click();
      assert.match((await paste(page, lab, token)).printed, /student/);
      await press(page, "Sign out");
      await page.getByLabel("Your token").waitFor();
      await lab.signIn(page, lab.adminToken, "infer/grid");
      await see(page, "Russell and Norvig");
    }),

  "the address for PDDL tools works until it is revoked": (lab) =>
    lab.open("account", async (page) => {
      await press(page, "Make an address");
      const address = await page.getByText(`${lab.origin}/k/`).textContent();
      assert.equal((await fetch(`${address}/package`)).status, 200);
      await press(page, "Revoke");
      await button(page, "Revoke").waitFor({ state: "detached" });
      assert.notEqual((await fetch(`${address}/package`)).status, 200);
    }),

  "a batch of jobs runs, and shows its plans": (lab) =>
    lab.open("jobs", async (page, token) => {
      await press(page, "Submit an example batch");
      await see(page, "3 / 3");
      await press(page, /Blocks$/);
      await see(page, "; cost = 6");
      assert.equal((await paste(page, lab, token)).reply.jobs.length, 3);
      await button(page, "Delete").first().click();
      await see(page, "2 / 2");
    }),

  "a batch's summary counts the jobs beyond the listed page": (lab) =>
    lab.open("jobs", async (page, token) => {
      const request = {
        "@type": "type.googleapis.com/lyceum.v1.PerftRequest",
        position: { game: "tictactoe" },
        depth: 1,
      };
      await lab.call(
        "JobService/SubmitJobs",
        { jobs: Array(103).fill({ request, batch: "many" }) },
        token,
      );
      await page.reload();
      await see(page, /^\d+ \/ 103$/);
    }),

  "staff import a class, whose tokens then work": (lab) =>
    lab.open(
      "admin/roster",
      async (page, token) => {
        await giveFile(
          page,
          "Choose a roster",
          "class.csv",
          "Username,Name\nada,=1+1\nbob,<b>Bob</b>\n",
        );
        await see(page, "<b>Bob</b>");
        const saved = readFileSync(await download(page, "Save 2 tokens", lab), "utf8");
        await press(page, "Then activate them");
        await see(page, "Their tokens are in force");
        const [, adas = ""] = /^ada,'=1\+1,(\w+)$/m.exec(saved) ?? [];
        assert.match(lab.shell("lyceum whoami", lab.asUser(adas)), /ada/);
        assert.match((await paste(page, lab, token)).printed, /bob/);

        await page.getByRole("link", { name: "Usage" }).click();
        await see(page, "By user");
        assert.match((await paste(page, lab, token)).printed, /^date,user/);

        await page.getByRole("link", { name: "Queue" }).click();
        await see(page, /^0 of [1-9]/);
        await page.getByLabel("CPU seconds a day").fill("77");
        await Promise.all([page.waitForResponse(/SetQuotas/), press(page, "Save")]);
        assert.equal((await paste(page, lab, token)).reply.student_quotas.cpu_seconds_per_day, 77);
      },
      { token: lab.asAdmin("lyceum user add grace --role staff") },
    ),

  "no page is wider than a phone": (lab) =>
    lab.open(
      "plan",
      async (page) => {
        const linksOf = (navigation: string) =>
          page
            .locator(`${navigation} a`)
            .evaluateAll((links) => links.map((link) => link.getAttribute("href")));
        const check = async (hash: string | null) => {
          await page.goto(`${lab.origin}/${hash}`);
          await page.locator(".copyable").first().waitFor();
          await page.waitForTimeout(250); // For its example's result.
          assert.equal(
            await page.evaluate(() => document.documentElement.scrollWidth),
            360,
            `${hash}`,
          );
        };
        for (const section of await linksOf(".sections")) {
          await check(section);
          for (const tab of (await linksOf(".tabs")).slice(1)) await check(tab);
        }
      },
      { token: lab.adminToken, viewport: { width: 360, height: 740 }, colorScheme: "dark" },
    ),
});
