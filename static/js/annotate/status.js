// The top bar's progress and save state.

import * as journal from "./journal.js";
import { $, config, t } from "./page.js";
import * as storage from "./storage.js";
import { progress, sync } from "./sync.js";

function saveState() {
  const count = journal.unsaved().length;
  if (config.preview) return ["preview", t("not_recorded")];
  if (sync.failures || (sync.stopped && count)) return ["offline", count ? t("unsaved", { count }) : t("offline")];
  return count ? ["saving", t("saving")] : ["saved", t("saved")];
}

export function drawStatus() {
  const { done, total } = progress();
  Object.assign($("progress"), { max: total || 1, value: done });
  const number = (value) => value.toLocaleString(document.documentElement.lang);
  $("progress-text").textContent = t("progress", { done: number(done), total: number(Math.max(done, total)) });

  $("finish-open").classList.toggle("absent", !(sync.queue.can_finish && sync.queue.state === "work"));

  const [state, text] = saveState();
  const saving = $("save-state");
  // Only trouble is read aloud: "Saving, saved" after each answer would drown the sentence.
  saving.setAttribute("aria-live", state === "offline" ? "polite" : "off");
  saving.dataset.state = state;
  if (saving.textContent !== text) saving.textContent = text;
}

addEventListener("beforeunload", (event) => {
  // Stored answers survive a reload, but nobody can promise that this person comes back.
  if (journal.unsaved().length && (sync.failures || !storage.durable)) event.preventDefault();
});
