import { after, describe, it } from "node:test";
import { type Lab, openLab } from "./lab";

/** Runs tests one after another, in one lab. */
export function suite(name: string, tests: Record<string, (lab: Lab) => Promise<unknown>>) {
  describe(name, () => {
    let lab: Lab | undefined;
    for (const [behaviour, test] of Object.entries(tests)) {
      it(behaviour, async () => {
        lab ??= await openLab();
        await test(lab);
      });
    }
    after(() => lab?.close());
  });
}
