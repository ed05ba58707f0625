// A game master with a phone, who does as a test says. Each line of input is a JSON array of a
// step's name and its arguments, and is answered with `done` or `failed: why`.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const PATIENCE_MS = 45_000;

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["--disable-background-networking", "--disable-component-update"],
});
const page = await browser.newPage({ viewport: { width: 390, height: 844 }, hasTouch: true });
page.setDefaultTimeout(PATIENCE_MS);

/** @type {string[]} */
const faults = [];
page.on("pageerror", (error) => faults.push(error.message));
page.on("request", (request) => new URL(request.url()).hostname === "127.0.0.1" || faults.push(request.url()));

/** @param {string} name of a prop, or `room` for the whole page, or `dialog` */
const part = (name) =>
  name === "room" ? page.locator("body") : name === "dialog" ? page.getByRole("dialog") : page.getByRole("region", { name, exact: true });

/** @type {Record<string, (...words: string[]) => Promise<unknown>>} */
const steps = {
  open: (url) => page.goto(url),
  see: (name, text) => part(name).getByText(text).filter({ visible: true }).first().waitFor(),
  miss: async (name, text) => assert(!(await part(name).textContent())?.includes(text), `${name} has ${text}`),
  picture: (name, label) => part(name).getByRole("img", { name: label }).waitFor(),
  // Longer than a button stays deaf after a press.
  press: (name, label) => part(name).getByRole("button", { name: label, exact: true }).click({ delay: 80 }),
  unfold: (name) => part(name).getByText("Settings").click(),
  type: (name, text) => part(name).getByRole("textbox").fill(text),
  choose: (name, label, value) => part(name).getByLabel(label).selectOption(value),
  fit: async () => assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "too wide"),
  shoot: (path) => page.screenshot({ path, fullPage: true }),
};

for await (const line of createInterface(process.stdin)) {
  const [name, ...words] = JSON.parse(line);
  try {
    await steps[name](...words);
    assert.deepEqual(faults, [], "the page had errors, or asked another site for something");
    console.log("done");
  } catch (error) {
    console.log(`failed: ${error} on the page: ${await page.locator("body").innerText()}`.replaceAll("\n", " "));
  }
}
await browser.close();
