// What both pages need of the document.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 */
export const element = (selector) => /** @type {T} */ (document.querySelector(selector));

/**
 * A new element that holds `children`. Strings stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));
