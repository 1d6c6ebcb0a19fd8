// Draws one task: its photo, sentence, suggestions, cue and feedback.

import { choices, mark, suggest, tick } from "./choices.js";
import * as finder from "./finder.js";
import { $, announce, make, t, wordLabel } from "./page.js";
import { showPhoto } from "./photo.js";
import { drawSentence, showSwap, spokenSentence } from "./sentence.js";

export const suggestionsOf = (task) => task.suggestions.map(({ preposition }) => preposition);

/** `flipped` says that the pair's other order came first; `correcting`, that it was answered. */
export function drawTask(task, ticked, { flipped, correcting }) {
  $("work").hidden = false;
  choices.locked = false;
  finder.clear();
  tick(ticked);
  showFeedback(null);
  showPhoto(task);

  const suggested = suggestionsOf(task);
  suggest(suggested);
  $("accept").classList.toggle("absent", !suggested.length);
  $("skip-open").disabled = Boolean(task.practice || correcting);

  const cues = [correcting && "correcting", task.practice && "practice", flipped && "flipped"].filter(Boolean);
  $("cues").replaceChildren(...cues.map((cue) => make("span", `cue ${cue}`, t(cue))));
  if (flipped && !correcting) showSwap();
  announce([...cues.map((cue) => t(cue)), spokenSentence(task)].join(". "));
}

export function drawChoice(task) {
  drawSentence(task, finder.withTyped());
  $("submit").classList.toggle("primary", finder.withTyped().length > 0);
  hint("");
}

/** A word on why nothing happened. The next change of the ticks clears it. */
export function hint(message) {
  $("hint").textContent = message;
}

export function showFeedback(feedback) {
  const retry = feedback && !feedback.correct && feedback.tries_left > 0;
  const { right = [], note } = feedback ?? {};
  const wrong = choices.ticked.filter((word) => feedback?.wrong.includes(word));
  mark("right", right);
  mark("wrong", wrong);
  $("submit-label").textContent = t(feedback && !retry ? "continue" : "submit");
  $("feedback").hidden = !feedback;
  if (!feedback) return;

  const list = (key, words) => (words.length ? t(key, { words: words.map(wordLabel).join(", ") }) : "");
  const verdict = t(feedback.correct ? "practice_right" : retry ? "practice_again" : "practice_wrong");
  const details = [list("practice_misfits", wrong), list("practice_fits", right), note].filter(Boolean);
  $("feedback").className = `notice ${feedback.correct ? "success" : "warning"}`;
  $("feedback").replaceChildren(make("strong", "", verdict), " ", details.join(" "));
  announce($("feedback").textContent);
}
