// The dialogs: which one is best, skip or report, and help.

import { words } from "./choices.js";
import { matcher } from "./finder.js";
import { $, make, wordLabel } from "./page.js";
import { photo } from "./photo.js";
import * as stopwatch from "./stopwatch.js";

export const openDialog = () => document.querySelector("dialog[open]");

// Each answer is acted on at once, not on the later "close" event, so that no keystroke of a
// fast typist falls between the dialog and the next task.

export function askBest(ticked, then) {
  $("best-options").replaceChildren(...ticked.map((word, index) => {
    const button = make("button", "button", make("bdi", "", word));
    if (index < 9) button.prepend(make("kbd", "", index + 1));
    button.addEventListener("click", () => {
      $("best").close();
      then(word);
    });
    return button;
  }));
  // The heading takes the focus, so that a double Enter chooses nothing.
  $("best").showModal();
}

export function askSkip(then) {
  const form = $("skip-form");
  form.reset();
  form.onsubmit = (event) => {
    event.preventDefault();
    $("skip").close();
    then(Object.fromEntries([...new FormData(form)].filter(([, value]) => value)));
  };
  $("skip").showModal();
}

export function showHelp() {
  $("shortcuts").replaceChildren(...words.map((word, place) =>
    make("li", "", make("bdi", "", wordLabel(word)), make("kbd", "", matcher.shortcut(place)))));
  stopwatch.run(false);
  $("help").showModal();
}

$("help").addEventListener("close", () => stopwatch.run(photo.ready));

$("best").addEventListener("keydown", (event) => {
  const options = [...$("best-options").children];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  // By position, for keyboards on which the digits need Shift.
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1];
  if (event.ctrlKey || event.metaKey || event.altKey || !(step || digit)) return;
  event.preventDefault();
  if (digit) options[digit - 1]?.click();
  else options.at((options.indexOf(document.activeElement) + step) % options.length).focus();
});

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("[data-close]")) dialog.close();
  });
}
