// Plays the arcade's samples through Web Audio.

/** A context that runs costs processor time, so it is suspended after this much silence. */
const LINGER_MS = 2000;

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  #playing = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  constructor() {
    // A browser lets a page make sound only through a context that began during a press or a tap.
    for (const type of ["keydown", "pointerup", "touchend"]) {
      addEventListener(type, () => this.#open(), { capture: true });
    }
  }

  /**
   * Before the first press there is no context, and the sound is dropped, not kept for later.
   * @param {Float32Array} samples
   * @param {number} sampleRate
   */
  play(samples, sampleRate) {
    const context = this.#context;
    if (!context || !samples.length) return;
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.addEventListener("ended", () => --this.#playing || this.#restSoon());
    source.connect(context.destination);
    source.start();
    this.#playing++;
    clearTimeout(this.#timer);
    context.resume().catch(() => {});
  }

  #open() {
    // Escape, for one, does not count as a press.
    if (this.#context || navigator.userActivation?.isActive === false || !("AudioContext" in window)) return;
    this.#context = new AudioContext();
    this.#context.resume().catch(() => {});
    this.#restSoon();
  }

  #restSoon() {
    this.#timer = setTimeout(() => this.#context?.suspend().catch(() => {}), LINGER_MS);
  }
}
