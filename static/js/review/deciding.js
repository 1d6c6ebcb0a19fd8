// Deciding on a pair by keyboard. Letters find prepositions as on the annotation screen, and
// every other key presses the button or link that names it in data-key.

import { choices, moveFocus, plus, tick, toggle } from "../annotate/choices.js";
import * as finder from "../annotate/finder.js";
import { $, NONE } from "../annotate/page.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const form = $("decision");

let isSent = false;
addEventListener("pageshow", () => (isSent = false));

choices.onchange = () => ($("hint").textContent = "");
tick(new FormData(form).getAll("prepositions"));

for (const button of form.querySelectorAll("[data-words]")) {
  button.addEventListener("click", () => {
    tick(plus(button.dataset.words.split("|")));
    finder.focus(); // so that Enter saves, and does not press this button again
  });
}

/** Ticks a word that is still being typed. Returns what stands in the way of saving, if anything. */
function finishAnswer() {
  if (finder.isLost()) return "No preposition fits what you typed.";
  tick(finder.withTyped());
  finder.clear();
  return choices.ticked.length ? "" : `Tick at least one preposition, or ${NONE}.`;
}

form.addEventListener("submit", (event) => {
  const obstacle = event.submitter?.value === "final" ? finishAnswer() : "";
  $("hint").textContent = obstacle;
  if (obstacle || isSent) event.preventDefault();
  else isSent = true;
});

function commandFor({ key, target }) {
  if (key === "Escape") return finder.clear;
  if (key === "Enter" && target.closest("button, a")) return null;
  if (key in ARROWS) {
    const [dx, dy] = ARROWS[key];
    if (finder.isTyping()) return () => finder.cycle(dx + dy);
    return target.closest("#panel") && (() => moveFocus(dx, dy));
  }
  const control = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === key);
  if (control) return () => control.click();
  if (finder.isTyping()) return null;
  return { 0: () => toggle(NONE), Backspace: () => tick(choices.ticked.slice(0, -1)) }[key];
}

document.addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isShortcut || event.isComposing || event.target.closest("select")) return;
  const command = commandFor(event);
  if (command) {
    event.preventDefault();
    if (!event.repeat || event.key in ARROWS) command();
  } else if (/^(\p{L}|Dead)$/u.test(event.key)) {
    finder.focus(); // the letter then lands in the field
  }
});
