// The tick boxes: what is ticked, suggested, matched by typing, or marked by practice feedback.

import { $, NONE } from "./page.js";

const ROWS = 7;
const COLUMNS = 4;
const LONG_WORD = 12;
const boxes = [...$("panel").querySelectorAll(".choice input")];

export const words = boxes.map((box) => box.value);
export const choices = { ticked: [], locked: false, onchange() {} }; // in the order of ticking

$("groups").classList.toggle("long-words", words.some((word) => word.length > LONG_WORD));
// A long group spreads over several columns.
for (const group of $("groups").children) {
  const span = Math.ceil(group.querySelectorAll(".choice").length / ROWS);
  if (span > 1) group.style.setProperty("--span", Math.min(span, COLUMNS));
}

export function tick(ticked) {
  if (!choices.locked) choices.ticked = ticked;
  for (const box of boxes) box.checked = choices.ticked.includes(box.value);
  mark("ticked", choices.ticked);
  choices.onchange();
}

/** What would be ticked with these words added. NONE and the others exclude each other. */
export function plus(added, ticked = choices.ticked) {
  if (added.includes(NONE)) return [NONE];
  return [...new Set([...ticked.filter((word) => word !== NONE), ...added])];
}

export function toggle(word) {
  const { ticked } = choices;
  tick(ticked.includes(word) ? ticked.filter((other) => other !== word) : plus([word]));
}

/** Gives the class `name` to these words' choices, and takes it from the others. */
export function mark(name, marked) {
  for (const box of boxes) box.parentElement.classList.toggle(name, marked.includes(box.value));
}

export function suggest(suggested) {
  mark("suggested", suggested);
  for (const box of boxes) {
    if (suggested.includes(box.value)) box.setAttribute("aria-describedby", "suggested-note");
    else box.removeAttribute("aria-describedby");
  }
}

export function reveal(word) {
  boxes[words.indexOf(word)].parentElement.scrollIntoView({ block: "nearest" });
}

/** Moves the focus to the nearest choice in a direction. */
export function moveFocus(dx, dy) {
  if (!boxes.includes(document.activeElement)) return boxes[0].focus();
  const place = (box) => box.parentElement.getBoundingClientRect();
  const from = place(document.activeElement);
  const cost = (box) => {
    const { x, y } = place(box);
    const along = (x - from.x) * dx + (y - from.y) * dy;
    return along < 4 ? Infinity : along + 4 * Math.abs((x - from.x) * dy + (y - from.y) * dx);
  };
  const nearest = boxes.reduce((best, box) => (cost(box) < cost(best) ? box : best));
  if (cost(nearest) < Infinity) nearest.focus();
}

for (const box of boxes) box.addEventListener("change", () => toggle(box.value));
