// What a user does on a page.
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import type { Lab } from "./lab";

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });

export const press = (page: Page, name: string | RegExp) => button(page, name).click();

export const see = (page: Page, text: string | RegExp) => page.getByText(text).first().waitFor();

export const choose = (page: Page, label: string, option: string) =>
  page.getByLabel(label, { exact: true }).selectOption({ label: option });

export async function retype(page: Page, editor: string, text: string) {
  await page.getByRole("textbox", { name: editor }).press("Control+a");
  await page.keyboard.insertText(text);
}

export const exampleText = (path: string) => readFileSync(`../../examples/${path}`, "utf8");

export const giveFile = (page: Page, label: string, name: string, text: string) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Presses a button, and returns the path of the file that it saves. */
export async function download(page: Page, name: string | RegExp, lab: Lab) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const path = `${lab.folder}/${file.suggestedFilename()}`;
  await file.saveAs(path);
  return path;
}

/** Pastes both commands of a card into a shell, and returns what they print. */
export async function paste(page: Page, lab: Lab, token: string, title = "The same call") {
  const card = page.locator("section", { has: page.getByRole("heading", { name: title }) });
  const commandFor = async (name: string) => {
    await card.getByRole("button", { name }).click();
    await card.getByRole("button", { name: "Copy" }).click();
    return `${await page.evaluate(() => navigator.clipboard.readText())}\n`;
  };
  const cli = await commandFor("CLI");
  const needsServer = await card.getByText("LYCEUM_SERVER").isVisible();
  const reply = JSON.parse(lab.shell(await commandFor("curl"), { LYCEUM_TOKEN: token }));
  if (reply.code) throw new Error(reply.message);
  return { printed: lab.shell(cli, needsServer ? lab.asUser(token) : {}), reply };
}

/** Text that must come through a page and a shell as it is. */
export const AWKWARD = `it's "$(exit 1)" \`x\` \\n %s !! <img src=x> é`;

export const MOVE_CARD = "A move in this position";

/** Until a board has so many moves, and waits for the user. */
export async function awaitTurn(page: Page, moves: number) {
  await page
    .locator(".steps li")
    .nth(moves - 1)
    .waitFor();
  await page.getByRole("heading", { name: /Your move|win|draw/ }).waitFor();
}
