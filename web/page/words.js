// The page's own words. They come from the arcade's catalogue, in the language of `<html lang>`.

import { format } from "./breadcade.js";
import { make } from "./dom.js";

/** @type {WeakMap<Element, () => string>} */
const wordings = new WeakMap();

/**
 * @param {string} id
 * @param {Record<string, string>} values
 */
export const text = (id, values = {}) =>
  format(document.documentElement.lang, id, Object.keys(values), Object.values(values));

/**
 * A new element whose text follows the language.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {() => string} wording
 */
export function worded(tag, wording) {
  const made = make(tag, wording());
  made.dataset.text = "";
  wordings.set(made, wording);
  return made;
}

/** @param {string} code */
export function setLanguage(code) {
  document.documentElement.lang = code;
  for (const each of document.querySelectorAll("[data-text]")) {
    each.textContent = wordings.get(each)?.() ?? text(each.getAttribute("data-text") ?? "");
  }
}
