// Match-3 on the emulated STM32, over Web Serial.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Board, readCrateFile } from "./board.js";
import { CH340, FT232 } from "./fake-serial.js";
import { Visitor, openSite } from "./visitor.js";

const site = await openSite();
after(() => site.close());

/**
 * A visitor who has chosen the board's port in the browser, and not yet connected to it.
 * @param {import("node:test").TestContext} t
 * @param {import("./fake-serial.js").Adapter} adapter
 */
async function withBoard(t, adapter) {
  const profile = await site.profile(t);
  const flash = Buffer.alloc(64 * 1024, 0xff);
  flash.set(readCrateFile("flash/images/match3-stm32f0.bin"));
  const board = await Board.emulate(t, "match3-stm32f0 --as-flashed --flash flash", { flash });
  await board.plugInto(profile, adapter);
  const visitor = await Visitor.arrive(profile, "?game=match3");
  await visitor.presses("b", "r");
  await visitor.sees(/Connect USB/);
  return visitor;
}

test("a port that cannot be opened says why it may be, and is tried again", async (t) => {
  const visitor = await withBoard(t, FT232);
  await visitor.page.evaluate("isPortTaken = true");
  await visitor.presses("1");
  await visitor.sees(/USB 0403:6001 is busy or forbidden.*dialout/);
  await visitor.page.evaluate("isPortTaken = false");
  await visitor.sees(/Board, USB 0403:6001/);
});

for (const adapter of [FT232, CH340]) {
  const how = adapter.hasSerialNumber ? "by itself" : "once an adapter that the browser forgot is chosen again";
  test(`after a pulled cable the game goes on ${how}`, async (t) => {
    const visitor = await withBoard(t, adapter);
    await visitor.presses("1");
    await visitor.sees(/Board, USB/);
    await visitor.presses("n");
    const score = await visitor.playsAHint();

    await visitor.page.evaluate("plug(false)");
    await visitor.sees(/was unplugged/);
    await visitor.page.evaluate("plug(true)");
    if (!adapter.hasSerialNumber) await visitor.page.getByRole("button", { name: "Choose it again" }).click();
    await visitor.sees(/The board is back/);
    assert.equal(await visitor.page.textContent("#problems"), "");
    assert((await visitor.playsAHint()) > score);
  });
}
