// What shows in place of a task: saving, waiting, or the way out.

import * as journal from "./journal.js";
import { $, config, t } from "./page.js";
import { sync } from "./sync.js";

const REDIRECT_MS = 3000;
let shown = null;
let redirect;

function kind() {
  const { state, paused, outcome } = sync.queue;
  if (config.preview) return "preview_end";
  if (sync.stopped) return "stopped";
  if (journal.unsaved().length || sync.finishing || state === "work") return sync.failures ? "reconnecting" : "fetching";
  if (state === "wait") return paused ? "paused" : "wait";
  return outcome;
}

export function showRest() {
  const now = kind();
  const done = now === sync.queue.outcome;
  const waiting = now === "wait" || now === "paused";
  const { completion_code: code, completion_url: url } = done ? sync.queue : {};

  $("rest").hidden = false;
  $("rest").dataset.kind = now;
  $("rest-title").textContent = t(`${now}_title`);
  $("rest-text").textContent = t(`${now}_text`);
  $("rest-busy").hidden = !waiting && now !== "fetching" && now !== "reconnecting";
  $("exit-code").hidden = !code;
  $("code").value = code ?? "";
  $("exit-link").hidden = !url;
  $("exit-link").href = url ?? "";
  $("exit-close").hidden = !done || Boolean(code || url);
  $("exit-soon").hidden = !url || Boolean(code);
  $("rest-withdraw").hidden = !done || !config.withdraw_url;
  $("rest-finish").hidden = !(waiting && sync.queue.can_finish);
  $("reload").hidden = now !== "stopped" && now !== "preview_end";
  $("rest-back").hidden = now === "stopped" || !journal.answers().length;

  if (now === shown) return;
  shown = now;
  clearTimeout(redirect);
  // Where there is a code as well, the person leaves when they have noted it.
  if (url && !code) redirect = setTimeout(() => location.assign(url), REDIRECT_MS);
  if (!document.querySelector("dialog[open]")) $("rest-title").focus();
}

export function hideRest() {
  $("rest").hidden = true;
  shown = null;
  clearTimeout(redirect);
}
