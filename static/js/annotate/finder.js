// The field in which a few letters reach a preposition and Space ticks it.
//
// People also type whole phrases. In "in front of" the first space ticks "in", so when the next
// letters carry the phrase on, its tick replaces the one before instead of joining it.

import { choices, mark, plus, reveal, tick, toggle, words } from "./choices.js";
import { Matcher } from "./matching.js";
import { $, announce, t, wordLabel } from "./page.js";

const SEPARATOR = /[\s,;，、]/;
const field = $("finder");

export const matcher = new Matcher(words.map(wordLabel));
export const finder = { onchange() {} };

let searched = "";
let matches = [];
let active = 0;
let phrase = null; // {text, before, after}: the words typed so far, and the ticks around them
let continues = false;

export const isTyping = () => field.value !== "";

/** The ticks as they would be with the highlighted word added. */
export function withTyped() {
  if (!matches.length) return choices.ticked;
  return plus([matches[active]], continues ? phrase.before : choices.ticked);
}

export const isLost = () => isTyping() && !matches.length;

function search(text) {
  if (phrase?.after !== choices.ticked) phrase = null;
  const longer = text && phrase ? matcher.startingWith(`${phrase.text} ${text}`) : [];
  continues = longer.length > 0;
  matches = (continues ? longer : text ? matcher.find(text) : []).map((place) => words[place]);
  active = 0;
}

function draw() {
  mark("match", matches);
  mark("active", matches.slice(active, active + 1));
  field.setAttribute("aria-invalid", isLost());
  $("finder-result").textContent = isLost() ? t("no_match") : matches.length ? wordLabel(matches[active]) : "";
  if (matches.length) reveal(matches[active]);
  if (isTyping()) announce($("finder-result").textContent);
  finder.onchange();
}

function commit(text) {
  const word = matches[active];
  if (continues) tick(phrase.before);
  const before = choices.ticked;
  toggle(word);
  phrase = { text: continues ? `${phrase.text} ${text}` : text, before, after: choices.ticked };
  announce(t(choices.ticked.includes(word) ? "ticked" : "unticked", { word: wordLabel(word) }));
}

function read() {
  const pieces = field.value.split(SEPARATOR);
  let rest = pieces.pop();
  for (const [index, piece] of pieces.entries()) {
    if (!piece) continue;
    if (piece !== searched) search(piece); // else keep the match that the arrows chose
    searched = "";
    if (!matches.length) {
      // A typing mistake stays in view, and holds back Enter, until it is mended.
      rest = [...pieces.slice(index), rest].join(" ");
      break;
    }
    commit(piece);
  }
  if (field.value !== rest) field.value = rest;
  search((searched = rest));
  draw();
}

export function clear() {
  field.value = searched = "";
  phrase = null;
  search("");
  draw();
}

export function cycle(step) {
  if (matches.length) active = (active + step + matches.length) % matches.length;
  draw();
}

export function focus() {
  field.focus({ preventScroll: true });
}

field.addEventListener("input", (event) => event.isComposing || read());
field.addEventListener("compositionend", read);
$("panel").addEventListener("change", ({ target }) => target === field || clear());
