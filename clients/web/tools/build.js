// Bundles the client into the folder that is given. scripts/build_web generates the stubs first.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build, transform } from "esbuild";

const FIRST_PAGE = "src/pages/plan/plan_page.tsx";
const FIRST_PAGE_LIMIT = 200_000;
const target = ["chrome111", "firefox121", "safari16.4"];
const folder = resolve(process.argv[2]);

const examplesAsText = {
  name: "examples",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\/examples\// }, ({ path }) =>
      path.startsWith(resolve("../../examples"))
        ? { contents: readFileSync(path), loader: "text" }
        : undefined,
    ),
};

// Only src/styles goes into the main style sheet. Any other comes with the code that imports it.
const stylesWithTheirCode = {
  name: "styles",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      if (path.startsWith(resolve("src/styles"))) return undefined;
      const { code } = await transform(readFileSync(path), { loader: "css", minify: true, target });
      const contents = `const sheet = new CSSStyleSheet();
        sheet.replaceSync(${JSON.stringify(code)});
        document.adoptedStyleSheets.push(sheet);`;
      return { contents, loader: "js" };
    }),
};

const { outputFiles, metafile } = await build({
  entryPoints: ["src/main.tsx"],
  outdir: join(folder, "assets"),
  entryNames: "[name]-[hash]",
  publicPath: "/assets",
  loader: { ".woff2": "file", ".svg": "file" },
  plugins: [examplesAsText, stylesWithTheirCode],
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target,
  write: false,
  metafile: true,
});

/** Writes a file, with a compressed twin where that helps. Returns the bytes that are sent. */
function write(path, contents) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  if (path.endsWith(".woff2")) return contents.length;
  const compressed = gzipSync(contents, { level: 9 });
  writeFileSync(`${path}.gz`, compressed);
  return compressed.length;
}

const outputOf = (entry) =>
  Object.keys(metafile.outputs).find((path) => metafile.outputs[path].entryPoint === entry);
const addressOf = (path) => `/assets/${basename(path)}`;
const outputs = new Map(Object.entries(metafile.outputs).map(([k, v]) => [addressOf(k), v]));

/** A file's address, and those of all that it loads at once. */
function withImports(address) {
  const imports = outputs.get(address).imports.filter(({ kind }) => kind !== "dynamic-import");
  return [address, ...imports.flatMap(({ path }) => withImports(addressOf(path)))];
}

/** The licences of the packages that are in the bundle, which ask to be shipped with it. */
function licences() {
  const packages = Object.keys(metafile.inputs).map((path) =>
    /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path),
  );
  const notices = [...new Set(packages.flatMap((match) => match?.[0] ?? []))].map((path) => {
    const { name, license } = JSON.parse(readFileSync(join(path, "package.json")));
    const files = readdirSync(path).filter((file) => file.startsWith("LICENSE"));
    return [`== ${name}: ${license}`, ...files.map((file) => readFileSync(join(path, file)))];
  });
  return notices.flat().join("\n\n");
}

const [script, page] = ["src/main.tsx", FIRST_PAGE].map((entry) => addressOf(outputOf(entry)));
const style = addressOf(outputs.get(script).cssBundle);
const sizes = new Map(
  outputFiles.map(({ path, contents }) => [addressOf(path), write(path, contents)]),
);
const logo = [...sizes.keys()].find((address) => address.endsWith(".svg"));
const tags = [
  `<link rel="icon" href="${logo}" />`,
  `<link rel="stylesheet" href="${style}" />`,
  ...[...new Set(withImports(script))].map((to) => `<link rel="modulepreload" href="${to}" />`),
  `<script type="module" src="${script}"></script>`,
];
const html = readFileSync("index.html", "utf8").replace("<!-- assets -->", tags.join("\n    "));
write(join(folder, "licences.txt"), licences());

let size = write(join(folder, "index.html"), html);
for (const address of new Set([script, style, page].flatMap(withImports))) {
  size += sizes.get(address);
}
console.error(`Built the web client; its first page is ${Math.ceil(size / 1000)} KB compressed.`);
if (size > FIRST_PAGE_LIMIT) throw new Error(`the limit is ${FIRST_PAGE_LIMIT / 1000} KB`);
