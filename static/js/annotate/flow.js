// Decides what is on the screen, and what submitting, skipping and going back do.

import { choices, plus, tick, words } from "./choices.js";
import { askBest, askSkip, openDialog } from "./dialogs.js";
import * as finder from "./finder.js";
import * as journal from "./journal.js";
import { $, config, t } from "./page.js";
import { photo } from "./photo.js";
import { keepPhotos } from "./preload.js";
import { hideRest, showRest } from "./rest.js";
import { drawStatus } from "./status.js";
import * as stopwatch from "./stopwatch.js";
import * as storage from "./storage.js";
import { start, submit as send, sync, tasks } from "./sync.js";
import { drawChoice, drawTask, hint, showFeedback, suggestionsOf } from "./task.js";

const DOUBLE_PRESS_MS = 400;
const PRELOADED = 12;

let shown = null;
let shownAt = 0;
let current = null; // the task being worked on, also while an earlier one is corrected
let corrected = null; // the earlier task gone back to
let reviewed = null; // a finished practice task, whose feedback is being read
let lastTry = null; // the ticks that the last feedback was about
let draft = storage.read("draft"); // the current task's ticks, kept across a reload

export const isWorking = () => shown !== null;

function wanted() {
  if (sync.stopped || sync.finishing) return null;
  const checking = journal.unsaved().find(({ task }) => task.practice)?.task;
  // A task whose reservation ran out is not snatched away: a late answer is kept too.
  if (!current || current.practice || journal.covers(current) || sync.queue.state === "done") [current] = tasks();
  return reviewed ?? checking ?? corrected ?? current ?? null;
}

function refresh() {
  const task = wanted();
  if (task?.id !== shown?.id) show(task);
  if (!task) {
    $("work").hidden = true;
    showRest();
  }
  $("back").disabled = !earlierTask();
  drawStatus();
  keepPhotos([shown, ...tasks().slice(0, PRELOADED)].filter(Boolean));
}

function show(task) {
  const previous = shown;
  [shown, shownAt] = [task, performance.now()];
  if (openDialog() !== $("help")) openDialog()?.close(); // it asked about what was shown before
  if (!task) return stopwatch.reset();

  const entry = journal.get(task);
  const resumed = entry?.body ?? (draft?.id === task.id ? draft : {});
  const first = journal.answers().find((other) => other.task.pair === task.pair)?.task ?? previous;
  hideRest();
  stopwatch.reset(resumed.seconds);
  drawTask(task, (resumed.prepositions ?? []).filter((word) => words.includes(word)), {
    flipped: first?.pair === task.pair && first.id !== task.id,
    correcting: task === corrected,
  });
  choices.locked = Boolean(task.practice && entry);
  finder.focus();
}

function keepDraft() {
  if (!shown || shown.id !== current?.id) return;
  draft = { id: shown.id, prepositions: choices.ticked, seconds: stopwatch.seconds() };
  storage.write("draft", draft);
}

export function submit() {
  const hasty = performance.now() - shownAt < DOUBLE_PRESS_MS;
  if (reviewed && !hasty) {
    reviewed = null;
    return refresh();
  }
  if (choices.locked) return;
  if (finder.isLost()) return hint(t("mend_typing"));
  const ticked = finder.withTyped();
  if (!ticked.length) return hasty || hint(t("tick_something"));
  if (!photo.ready) return hint(t("photo_loading"));
  if (shown.practice && ticked === lastTry) return hasty || hint(t("change_something"));

  finder.clear();
  tick(ticked);
  if (config.ask_best && ticked.length > 1 && !shown.practice) askBest(ticked, answer);
  else answer(config.ask_best && !shown.practice ? ticked[0] : undefined);
}

function answer(best) {
  const body = { prepositions: choices.ticked, seconds: stopwatch.seconds(), best };
  const gist = ({ prepositions, best }) => JSON.stringify([[...prepositions].sort(), best]);
  const earlier = journal.get(shown);
  if (!earlier || gist(earlier.body) !== gist(body)) send(shown, "answer", body);
  choices.locked = Boolean(shown.practice);
  if (corrected) corrected = journal.answers().find(({ at }) => at > earlier?.at)?.task ?? null;
  $("refusal").hidden = true;
  refresh();
}

export function skip() {
  if ($("skip-open").disabled) return;
  askSkip((report) => {
    send(shown, "skip", report);
    refresh();
  });
}

function earlierTask() {
  if (shown?.practice || sync.stopped) return undefined;
  const before = corrected ? journal.get(corrected)?.at : Infinity;
  return journal.answers().findLast(({ at }) => at < before)?.task;
}

export function goBack() {
  keepDraft();
  corrected = earlierTask() ?? corrected;
  refresh();
}

export function stopCorrecting() {
  corrected = null;
  refresh();
}

export function acceptSuggestions() {
  const suggested = suggestionsOf(shown);
  if (suggested.length) tick(plus(suggested));
}

function takeFeedback({ task }, feedback) {
  if (task.id !== shown?.id) return;
  const finished = feedback.correct || !feedback.tries_left;
  reviewed = finished ? task : null;
  choices.locked = finished;
  lastTry = choices.ticked;
  shownAt = performance.now();
  showFeedback(feedback);
}

export function begin() {
  finder.finder.onchange = () => shown && drawChoice(shown);
  choices.onchange = () => {
    drawChoice(shown);
    keepDraft();
  };
  photo.onready = () => shown && stopwatch.run();
  sync.onchange = refresh;
  sync.onfeedback = takeFeedback;
  sync.onrefusal = (detail) => {
    if (shown?.practice) shown = null; // drawn afresh, and so unlocked
    Object.assign($("refusal"), { hidden: false, textContent: t("refused", { detail }) });
  };
  addEventListener("pagehide", keepDraft);
  addEventListener("resize", finder.finder.onchange);
  start();
  refresh();
}
