// A real server on loopback, and a browser for it.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

const BIN = process.env.LYCEUM_BIN ?? resolve("../../build/release/bin");
const PATIENCE_MS = 20_000;
const QUIET = ["--disable-gpu", "--disable-quic"];

async function startServer(folder: string, options: string[]) {
  const ports = ["--grpc-port", "0", "--http-port", "0"];
  const server = spawn(join(BIN, "lyceumd"), ["--data-dir", folder, ...ports, ...options], {
    env: { PATH: process.env.PATH, LYCEUM_CACHE_DIR: folder },
    stdio: ["ignore", "pipe", "ignore"],
  });
  process.on("exit", () => server.kill());
  let origin: string | undefined;
  for await (const line of createInterface(server.stdout)) {
    origin ??= /http:\/\/[^/\s]+/.exec(line)?.[0];
    if (line.startsWith("token")) break;
  }
  assert(origin, "the server did not start");
  return { server, origin };
}

export async function openLab(serverOptions: string[] = []) {
  const folder = mkdtempSync(join(tmpdir(), "lyceum-web-"));
  const { server, origin } = await startServer(join(folder, "data"), serverOptions);
  const read = (name: string) => readFileSync(join(folder, "data", name), "utf8").trim();
  const [address, adminToken] = [read("address"), read("admin.token")];
  const executablePath = execFileSync("bash", ["-c", "command -v chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath, args: QUIET });
  let students = 0;

  /** Runs a command as if it were pasted into a terminal. */
  function shell(command: string, variables: Record<string, string> = {}) {
    const env = { PATH: `${BIN}:${process.env.PATH}`, HOME: folder, ...variables };
    const { status, stdout, stderr } = spawnSync("bash", [], { input: command, cwd: folder, env });
    assert.equal(status, 0, `${command}\n${stdout}${stderr}`);
    return stdout.toString();
  }
  const asUser = (token: string) => ({ LYCEUM_SERVER: address, LYCEUM_TOKEN: token });
  const asAdmin = (command: string) => shell(command, asUser(adminToken)).trim();
  const call = (method: string, request: object, token = adminToken) =>
    fetch(`${origin}/lyceum.v1.${method}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(request),
    });

  /** Fails on any console error, breach of the content security policy, or outside request. */
  async function visit(use: (page: Page) => Promise<void>, options: Visit = {}) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 800 },
      permissions: ["clipboard-read"],
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    const faults: string[] = [];
    const allowed = [origin, options.otherOrigin];
    context.on("weberror", (fault) => faults.push(String(fault.error().stack)));
    context.on("console", (message) => {
      const isRefusal = /Failed to load resource: .* status of 4\d\d/.test(message.text());
      if (message.type() === "error" && !(isRefusal && options.expectsRefusals))
        faults.push(message.text());
    });
    context.on("request", (request) => {
      if (!allowed.includes(new URL(request.url()).origin)) faults.push(request.url());
    });
    context.on("dialog", (dialog) => dialog.accept());
    try {
      await use(await context.newPage());
    } finally {
      await context.close();
      if (faults.length > 0) console.error(faults);
    }
    assert.deepEqual(faults, []);
  }

  async function signIn(page: Page, token: string, path: string) {
    await page.goto(`${origin}/#/${path}`);
    await page.getByLabel("Your token").fill(token);
    await page.getByRole("button", { name: "Sign in" }).click();
    await page.getByRole("navigation", { name: "Sections" }).waitFor();
  }

  /** Opens a page as a new student, or with the token in the options. */
  function open(
    path: string,
    use: (page: Page, token: string) => Promise<void>,
    options: Visit = {},
  ) {
    const token = options.token ?? asAdmin(`lyceum user add student${++students}`);
    return visit(async (page) => {
      await signIn(page, token, path);
      await use(page, token);
    }, options);
  }

  async function close() {
    await browser.close();
    server.kill();
    await once(server, "exit");
    rmSync(folder, { recursive: true });
  }
  return { origin, folder, adminToken, shell, asUser, asAdmin, call, visit, signIn, open, close };
}

interface Visit extends BrowserContextOptions {
  token?: string;
  otherOrigin?: string;
  /** Chromium logs each call that the server refuses. */
  expectsRefusals?: boolean;
}

export type Lab = Awaited<ReturnType<typeof openLab>>;
