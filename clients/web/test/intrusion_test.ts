import assert from "node:assert/strict";
import { choose, paste, press, retype, see } from "./actions";
import { suite } from "./suite";

suite("Intrusion response", {
  "the advice follows the costs, and shows its reasons": (lab) =>
    lab.open(
      "apps/intrusion",
      async (page, token) => {
        await see(page, "1. Block host app");
        await see(page, 'Allows("web", "app", "api")');
        assert.equal(await page.locator("[data-host]").count(), 5);
        const blocked = page.locator("[data-host]:has([stroke-dasharray])");
        assert.equal(await blocked.getAttribute("data-host"), "app");
        await press(page, /Do nothing/);
        await see(page, "It leaves open");

        await choose(page, "File", "Costs");
        await retype(page, "Costs", '{"loss": {"default": 1, "server": 1, "critical": 1}}');
        await see(page, "1. Do nothing");
        const { printed, reply } = await paste(page, lab, token);
        assert.match(printed, /1 {2}do nothing/);
        assert.equal(reply.responses[0].kind, "KIND_NOTHING");

        await choose(page, "File", "Alerts");
        await retype(page, "Alerts", '{"host": "wbe", "severity": 1}');
        await page.getByRole("alert").getByText("did you mean 'web'").waitFor();
      },
      { expectsRefusals: true },
    ),
});
