// eframe asks for every animation frame, even with nothing to draw, and has no setting against that.
// Merely granting them keeps a browser busy. So requests are held back while the arcade is at rest.

/** After input or a drawing, this many frames are granted at once. egui may want a few more. */
const FRAMES_OWED = 10;
/** No request is held for longer, in case eframe has a reason that the page cannot see. */
const LONGEST_HOLD_MS = 2000;
/** A timer is late, and its frame later still. */
const LEAD_MS = 30;

const INPUTS = [
  ...["keydown", "keyup", "input", "compositionend", "cut", "paste"],
  ...["pointerdown", "pointermove", "pointerup", "pointerout", "touchmove", "touchend", "wheel"],
  ...["focus", "blur", "visibilitychange"],
];

/** Takes the place of the page's `requestAnimationFrame`. */
export class Frames {
  #askBrowser = requestAnimationFrame.bind(window);
  #hasAsked = false;
  /** @type {Map<number, FrameRequestCallback>} */
  #requests = new Map();
  #lastId = 0;
  #owed = FRAMES_OWED;
  #dueAt = Infinity;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  constructor() {
    window.requestAnimationFrame = (callback) => {
      this.#requests.set(++this.#lastId, callback);
      if (this.#owed > 0) this.#ask();
      else this.#hold();
      return this.#lastId;
    };
    window.cancelAnimationFrame = (id) => void this.#requests.delete(id);
    for (const type of INPUTS) {
      addEventListener(type, () => this.wake(), { capture: true, passive: true });
    }
  }

  /** Something may have to be drawn now. */
  wake() {
    this.#owed = FRAMES_OWED;
    this.#ask();
  }

  /**
   * The arcade has drawn a frame.
   * @param {number | undefined} waitMs how long it will now look the same, unless that is for ever
   */
  drew(waitMs) {
    this.#dueAt = performance.now() + (waitMs ?? Infinity);
    this.wake();
  }

  #hold() {
    const holdMs = Math.min(this.#dueAt - LEAD_MS - performance.now(), LONGEST_HOLD_MS);
    this.#timer ??= setTimeout(() => this.#ask(), holdMs);
  }

  #ask() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#hasAsked) return;
    this.#hasAsked = true;
    this.#askBrowser((time) => {
      this.#hasAsked = false;
      this.#owed--;
      for (const [id, callback] of [...this.#requests]) {
        if (this.#requests.delete(id)) callback(time);
      }
    });
  }
}
