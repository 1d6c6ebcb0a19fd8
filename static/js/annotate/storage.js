// This participant's corner of localStorage. A preview stores nothing.

import { config } from "./page.js";

const prefix = `locative:${config.participant}:`;

/** False once the browser has refused, as it does when storage is blocked or full. */
export let durable = true;

function attempt(action) {
  if (config.preview) return undefined;
  try {
    return action(localStorage);
  } catch {
    durable = false;
    return undefined;
  }
}

export const read = (name) => attempt((store) => JSON.parse(store.getItem(prefix + name)));
export const write = (name, value) => attempt((store) => store.setItem(prefix + name, JSON.stringify(value)));
export const remove = (name) => attempt((store) => store.removeItem(prefix + name));

export function names() {
  const keys = attempt(Object.keys) ?? [];
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** Calls back with the name of whatever another tab changes. */
export function watch(listener) {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(prefix)) listener(key.slice(prefix.length));
  });
}
