// Measures the page for `cargo xtask bench fronts`, which gives the plan as JSON and reads the answer.

import { setTimeout } from "node:timers/promises";
import { openSite, Visitor } from "./visitor.js";

/** @type {{ starts: number, screens: (string | null)[], settleMs: number, idleMs: number }} */
const plan = JSON.parse(process.argv[2]);

/** Marks the moment at which the first triangles are on the canvas. */
function markFirstFrame() {
  const { prototype } = WebGL2RenderingContext;
  const draw = prototype.drawElements;
  prototype.drawElements = function (...what) {
    prototype.drawElements = draw;
    draw.apply(this, what);
    // This runs once the frame's code has returned, and reading a pixel waits for the drawing.
    queueMicrotask(() => {
      this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
      performance.mark("drawn");
    });
  };
}

/**
 * Opens a screen in a browser of its own, with an empty cache, and measures it.
 * @template T
 * @param {string | null} game
 * @param {(page: import("playwright-core").Page) => Promise<T>} measure
 */
async function visit(game, measure) {
  let close = async () => {};
  const device = { viewport: { width: 1120, height: 700 }, isDrawn: true };
  const site = await openSite();
  try {
    const profile = await site.profile({ after: (end) => (close = end) }, device);
    await profile.addInitScript(markFirstFrame);
    const { page } = await Visitor.arrive(profile, game ? `?game=${game}` : "");
    const figure = await measure(page);
    await close();
    return figure;
  } finally {
    await site.close();
  }
}

/** @param {import("playwright-core").Page} page */
async function secondsToFirstFrame(page) {
  const drawn = await page.waitForFunction(() => performance.getEntriesByName("drawn")[0]?.startTime);
  return (await drawn.jsonValue()) / 1000;
}

/**
 * The percentages of a core that the browser's pages take, and its drawing.
 * @param {import("playwright-core").Page} page
 */
async function idleLoad(page) {
  const browser = /** @type {import("playwright-core").Browser} */ (page.context().browser());
  const session = await browser.newBrowserCDPSession();
  const processes = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo;
  await setTimeout(plan.settleMs);
  const before = new Map((await processes()).map(({ id, cpuTime }) => [id, cpuTime]));
  await setTimeout(plan.idleMs);
  const after = await processes();
  return ["renderer", "GPU"].map((kind) => {
    const used = after.filter(({ type }) => type === kind).map(({ id, cpuTime }) => cpuTime - (before.get(id) ?? 0));
    return (100 * used.reduce((sum, seconds) => sum + seconds)) / (plan.idleMs / 1000);
  });
}

const starts = [];
while (starts.length < plan.starts) starts.push(await visit(null, secondsToFirstFrame));
const loads = await Promise.all(plan.screens.map((game) => visit(game, idleLoad)));
console.log(JSON.stringify({ starts, loads }));
