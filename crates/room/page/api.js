// The room's HTTP interface.

/**
 * @typedef {object} Prop
 * @property {string} name
 * @property {"decoder" | "mastermind" | null} game
 * @property {boolean} online
 * @property {boolean} solved
 * @property {Record<string, string | undefined>} status
 * @property {string[]} lcd
 * @property {string[]} leds
 * @property {number | null} seconds_since_reset
 * @property {{time: number, text: string}[]} events
 * @property {string | null} trouble
 * @property {string[]} buttons
 */

/** The room sends something every second. */
const SILENCE_MS = 3000;
const RETRY_MS = 1000;
const REPLY_MS = 10_000;

const token = encodeURIComponent(new URLSearchParams(location.search).get("token") ?? "");

/**
 * Sends a line once, and gives the reply, which begins with `ok` or `error:`.
 * @param {string} path below `/api/props`
 * @param {string} line
 * @returns {Promise<string>}
 */
export async function post(path, line) {
  try {
    const signal = AbortSignal.timeout(REPLY_MS);
    const response = await fetch(`api/props/${path}?token=${token}`, { method: "POST", body: line, signal });
    return (await response.json()).reply;
  } catch {
    return "error: the room did not answer";
  }
}

/**
 * Follows the room for ever. `EventSource` would hide both the heartbeat and a refused token.
 * @param {object} on
 * @param {(room: string) => void} on.open
 * @param {(props: Prop[]) => void} on.change
 * @param {(why: string) => void} on.loss
 */
export async function follow(on) {
  for (;;) {
    const abort = new AbortController();
    let watchdog = setTimeout(() => abort.abort(), SILENCE_MS);
    let why = "No connection to the room. What is shown is old.";
    try {
      const response = await fetch(`api/events?token=${token}`, { signal: abort.signal });
      if (response.status === 401) why = "The token is missing or wrong. Open the address that the room printed.";
      if (!response.ok || !response.body) throw new Error(why);
      on.open(decodeURIComponent(response.headers.get("breadcade-room") ?? ""));
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let unfinished = "";
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        clearTimeout(watchdog);
        watchdog = setTimeout(() => abort.abort(), SILENCE_MS);
        const lines = (unfinished + chunk.value).split("\n");
        unfinished = lines.pop() ?? "";
        on.change(lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5))));
      }
    } catch {
      // However it ended, the answer is to say so and try again.
    }
    clearTimeout(watchdog);
    abort.abort();
    on.loss(why);
    await new Promise((retry) => setTimeout(retry, RETRY_MS));
  }
}
