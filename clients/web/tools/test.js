// Runs test/*_test.ts, one after another, since Node 18 reads no TypeScript. Arguments name tests.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { build } from "esbuild";

const all = readdirSync("test").flatMap((file) => /^(.*)_test\.ts$/.exec(file)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : all;
await build({
  entryPoints: names.map((name) => `test/${name}_test.ts`),
  outdir: "build",
  bundle: true,
  platform: "node",
  format: "esm",
  external: ["playwright-core"],
  sourcemap: "inline",
});
for (const name of names) {
  const options = ["--enable-source-maps", "--test-reporter=spec", `build/${name}_test.js`];
  if (spawnSync(process.execPath, options, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
