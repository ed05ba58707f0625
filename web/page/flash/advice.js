// What a builder has to know besides the pins: by game, and by kind of bootloader.

import { make } from "../dom.js";

/** @type {Record<string, { game: string, power: string }>} */
const GAMES = {
  decoder: {
    game: "Decoder",
    power:
      "The display also needs 5 V on VDD, 5 V through 220 Ω on A, GND on VSS and K, and a 10 kΩ contrast potentiometer " +
      "on V0. Tie its R/W to GND, or it drives 5 V into the chip.",
  },
  mastermind: { game: "Mastermind", power: "The display's backpack and the LEDs also need 5 V and GND." },
  match3: { game: "Match-3", power: "Join the adapter's GND to the board's, and power the board from its own USB socket." },
};

/** What a chip reads from its pins at reset. @type {Record<string, string>} */
const STRAPS = {
  ESP32: "Put 2.2 kΩ from RS to GND, since GPIO2 has to be low for flashing.",
  "ESP32-C3": "Put no pull-down on RS, since GPIO8 has to be high for flashing.",
};

const CLOSE_OTHERS = "Close any serial monitor or tab that has the board's port open.";
const STAY = "Keep this tab in front until it is done.";

/** @param {import("./main.js").Board} board */
export function adviceFor(board) {
  const { game, power } = GAMES[board.game] ?? { game: board.game, power: "" };
  const wiring = { game, power: `${power} ${STRAPS[board.chip] ?? ""}` };
  if (board.bootloader !== "stm32") {
    return { ...wiring, before: [CLOSE_OTHERS, STAY], after: ["The game starts by itself."] };
  }
  return {
    ...wiring,
    before: ["Put a jumper from BOOT0 to VDD, and press the board's reset button.", CLOSE_OTHERS, STAY],
    after: [
      "Take the jumper off BOOT0, and press reset.",
      make("span", Object.assign(make("a", "Open Match-3"), { href: "../?game=match3" }), ", choose Board, and then Refresh."),
    ],
  };
}
