// The keyboard. Letters belong to the prepositions, so commands are on the signs.

import { choices, moveFocus, tick, toggle } from "./choices.js";
import { openDialog, showHelp } from "./dialogs.js";
import * as finder from "./finder.js";
import * as flow from "./flow.js";
import { $, NONE } from "./page.js";
import { isZoomed, moveBy, showBoxes, zoomBy } from "./photo.js";

export const ZOOM_STEP = 2;
const PAN_STEP = 80;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const ANYWHERE = { "?": showHelp, "<": flow.goBack };
const AT_WORK = {
  ...ANYWHERE,
  ">": flow.skip,
  "/": flow.acceptSuggestions,
  ".": () => showBoxes(),
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  Escape: () => (finder.isTyping() ? finder.clear() : isZoomed() ? zoomBy(0) : flow.stopCorrecting()),
};
// While letters are being typed, these keys are part of the typing.
const BETWEEN_WORDS = {
  "-": () => zoomBy(1 / ZOOM_STEP),
  0: () => toggle(NONE),
  Backspace: () => tick(choices.ticked.slice(0, -1)),
};

function commandFor({ key, shiftKey, target }) {
  if (!flow.isWorking()) return ANYWHERE[key];
  if (key === "Enter") return target.closest("button, a") ? null : flow.submit;
  if (key in ARROWS) {
    const [dx, dy] = ARROWS[key];
    if (shiftKey) return () => moveBy(-dx * PAN_STEP, -dy * PAN_STEP);
    return finder.isTyping() ? () => finder.cycle(dx + dy) : () => moveFocus(dx, dy);
  }
  return AT_WORK[key] ?? (finder.isTyping() ? null : BETWEEN_WORDS[key]);
}

document.addEventListener("keydown", (event) => {
  const { key = "" } = event;
  const shortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (shortcut || event.isComposing || event.keyCode === 229 || event.defaultPrevented) return;
  if (openDialog()) {
    // A key held down must not answer the dialog that it opened.
    if (event.repeat && key === "Enter") event.preventDefault();
    return;
  }
  const command = commandFor(event);
  if (command) {
    event.preventDefault();
    if (!event.repeat || key in ARROWS) command();
  } else if (flow.isWorking() && (/^(\S|Dead|Backspace)$/u.test(key) || (key === " " && finder.isTyping()))) {
    $("panel").classList.add("has-keyboard");
    finder.focus(); // the key's letter then lands in the field
  }
});
