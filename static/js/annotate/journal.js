// What this browser has answered or skipped. It is both the outbox and the history to go back in.
// Each entry has a storage key of its own, so that two tabs never overwrite each other's.
//
// An entry is {task, kind: "answer" | "skip", body, at, state: "unsaved" | "saved" | "refused"}.

import * as storage from "./storage.js";

const KEPT = 20;
const TASK = "task:";
const entries = new Map();

function load(name) {
  if (!name.startsWith(TASK)) return false;
  const entry = storage.read(name);
  if (entry) entries.set(name, entry);
  else entries.delete(name);
  return true;
}

function store(entry) {
  entries.set(TASK + entry.task.id, entry);
  storage.write(TASK + entry.task.id, entry);
}

storage.names().forEach(load);

export const all = () => [...entries.values()].sort((a, b) => a.at - b.at);
export const get = (task) => entries.get(TASK + task.id);
export const unsaved = () => all().filter((entry) => entry.state === "unsaved");
export const watch = (listener) => storage.watch((name) => load(name) && listener());

/** The answers that can be corrected, oldest first. */
export function answers() {
  return all().filter((entry) => entry.kind === "answer" && entry.state !== "refused" && !entry.task.practice);
}

/** Whether the task needs nothing more from the participant. A skip covers both orders. */
export function covers(task) {
  const skips = all().filter(({ kind, state }) => kind === "skip" && state !== "refused");
  return Boolean(get(task)) || skips.some((skip) => skip.task.pair === task.pair);
}

export function record(task, kind, body) {
  const earlier = get(task);
  // Both must rise even if the clock is set back.
  const revision = Math.max(Date.now(), (earlier?.body.revision ?? 0) + 1);
  const at = earlier?.at ?? Math.max(Date.now(), (all().at(-1)?.at ?? 0) + 1);
  store({ task, kind, body: { ...body, revision }, at, state: "unsaved" });
}

export function forget(task) {
  entries.delete(TASK + task.id);
  storage.remove(TASK + task.id);
}

/** Notes the server's verdict, unless the entry was corrected while it travelled. */
export function settle(sent, state) {
  const latest = [get(sent.task), storage.read(TASK + sent.task.id)];
  if (latest.some((entry) => entry?.body.revision > sent.body.revision)) {
    if (storage.durable) load(TASK + sent.task.id);
    return;
  }
  store({ ...sent, state });
  const settled = all().filter((entry) => entry.state !== "unsaved");
  for (const entry of settled.slice(0, -KEPT)) forget(entry.task);
}
