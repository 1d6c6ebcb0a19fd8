// Sends the journal to the server and keeps the queue fresh. Requests go one at a time, in order,
// so the latest reply is always the truest.

import * as journal from "./journal.js";
import { config, t } from "./page.js";
import { request } from "./request.js";

const RETRY_MS = { first: 500, last: 15_000 };
const POLL_MS = { first: 4000, last: 30_000 };
const OTHER_TAB_MS = 3000;
const AHEAD = { least: 3, most: 12 };

export const sync = {
  queue: config.queue,
  failures: 0,
  stopped: false, // the server no longer admits this browser
  finishing: false,
  onchange() {},
  onfeedback() {},
  onrefusal() {},
};

let busy = false;
let timer;
let polls = 0;
let ahead = AHEAD.least;
let outdated = false; // the queue has changed in a way that no reply has told of

export const tasks = () => sync.queue.tasks.filter((task) => !journal.covers(task));

/** The server's count, plus the answers it has not heard of yet. */
export function progress() {
  const { done, total } = sync.queue.progress;
  const unheard = sync.queue.tasks.filter((task) => !task.practice && journal.get(task)?.kind === "answer");
  return { done: done + unheard.length, total };
}

export function submit(task, kind, body) {
  journal.record(task, kind, body);
  // Somebody about to outrun the network gets a longer queue.
  if ((busy || sync.failures) && tasks().length < AHEAD.least) ahead = Math.min(ahead + 3, AHEAD.most);
  if (config.preview) journal.settle(journal.get(task), "saved");
  sendIn(0); // once the next task is drawn
}

export function finish() {
  sync.finishing = true;
  send();
  sync.onchange();
}

export function start() {
  if (config.preview) return;
  // The other tab sends what it records. This one steps in only if that tab was closed.
  journal.watch(() => {
    sync.onchange();
    sendIn(tasks().length ? OTHER_TAB_MS : 200);
    outdated = true;
  });
  addEventListener("online", send);
  document.addEventListener("visibilitychange", () => document.hidden || send());
  if (journal.unsaved().length) send();
  else adopt(config.queue);
}

function sendIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(send, delay);
}

// Spread out, so that a class that lost its Wi-Fi together does not come back together.
const backOff = ({ first, last }, step) => Math.min(first * 1.6 ** step, last) * (0.75 + Math.random() / 2);

function nextRequest(entry) {
  if (entry) {
    const method = entry.kind === "answer" ? "PUT" : "POST";
    return [method, `/api/tasks/${entry.task.id}/${entry.kind}/`, { ...entry.body, ahead }];
  }
  if (sync.finishing) return ["POST", config.finish_url, {}];
  const idle = sync.queue.state !== "done" && !tasks().length;
  return outdated || idle ? ["POST", config.next_url, { ahead }] : null;
}

async function send() {
  if (busy || config.preview || sync.stopped) return;
  const [entry] = journal.unsaved();
  const next = nextRequest(entry);
  if (!next) return;
  clearTimeout(timer);
  const settled = journal.all().filter(({ state }) => state !== "unsaved");
  busy = true;
  const reply = await request(...next);
  busy = false;

  sync.failures = reply.retry ? sync.failures + 1 : 0;
  if (reply.retry) {
    sendIn(backOff(RETRY_MS, sync.failures - 1));
  } else {
    const wasFinishing = next[1] === config.finish_url;
    if (wasFinishing) sync.finishing = false;
    if (reply.queue) accept(entry, reply.queue, settled);
    else refuse(entry, reply, wasFinishing);
    if (journal.unsaved().length || sync.finishing || outdated) send();
  }
  sync.onchange();
}

function accept(entry, queue, settled) {
  // A task that is still asked for after it was settled needs doing again.
  for (const earlier of settled) {
    const listed = queue.tasks.some(({ id }) => id === earlier.task.id);
    if (listed && journal.get(earlier.task) === earlier) journal.forget(earlier.task);
  }
  if (entry && queue.feedback) {
    journal.forget(entry.task);
    sync.onfeedback(entry, queue.feedback);
  } else if (entry) {
    journal.settle(entry, "saved");
  }
  adopt(queue);
}

function adopt(queue) {
  sync.queue = queue;
  outdated = false;
  if (tasks().length || queue.state === "done") polls = 0;
  else sendIn(queue.state === "wait" ? backOff(POLL_MS, polls++) : backOff(RETRY_MS, polls++));
}

function refuse(entry, { status, detail }, wasFinishing) {
  // Without a valid token nothing can be saved, so what is unsaved stays for a later visit.
  sync.stopped = status === 401 || !(entry || wasFinishing);
  outdated = true;
  if (sync.stopped || !entry) return;
  journal.settle(entry, "refused");
  sync.onrefusal(status === 409 ? t("answered_elsewhere") : detail);
}
