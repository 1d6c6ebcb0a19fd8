// What the server gave the page, and shorthands for working with it.

export const $ = (id) => document.getElementById(id);
export const config = JSON.parse($("config").textContent);
export const NONE = "NONE";

/** Interface text, with each {name} filled in. */
export function t(key, values = {}) {
  return config.text[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const wordLabel = (word) => (word === NONE ? t("none") : word);

/** An element. Strings among the children stay text. */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** Says something to a screen reader. */
export function announce(message) {
  $("announcer").textContent = message;
}
