// The sentence, which fills in as prepositions are chosen.

import { $, make, NONE, t } from "./page.js";

const SHOWN = 3;
const SCALES = [1, 0.85, 0.72, 0.6, 0.5];
const sentence = $("sentence");

function filling(task, words) {
  if (!words.length) return make("span", "blank", make("span", "visually-hidden", t("blank")));
  if (words.includes(NONE)) return make("span", "blank filled none", t("none_in_sentence"));
  const phrases = words.slice(-SHOWN).map((word) => {
    const joined = task.joined?.[word] ?? word;
    // An elided article needs its noun: "près de / sur l'avion".
    return joined.endsWith(" ") || word === words.at(-1) ? joined.trim() : word;
  });
  return make("span", "blank filled", [...(words.length > SHOWN ? ["…"] : []), ...phrases].join(" / "));
}

function nodes(task, words) {
  // In French "de" and "le" fuse, so the filling brings the article with it.
  const joined = task.joined?.[words.at(-1)];
  const fused = joined && !words.includes(NONE);
  return task.parts.map(([role, text]) => {
    if (role === "blank") return filling(task, words);
    if (role === "article" && fused) return joined.endsWith(" ") ? " " : "";
    return role === "subject" || role === "object" ? make("bdi", `noun ${role}`, text) : text;
  });
}

export function drawSentence(task, words) {
  sentence.replaceChildren(...nodes(task, words));
  // Its room is fixed, so that nothing else moves: a long sentence shrinks instead.
  for (const scale of SCALES) {
    sentence.style.setProperty("--scale", scale);
    if (sentence.offsetHeight <= sentence.parentElement.clientHeight) break;
  }
}

/** Slides each noun in from where the other stands. */
export function showSwap() {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const nouns = [...sentence.querySelectorAll(".noun")];
  const places = nouns.map((noun) => noun.getBoundingClientRect());
  nouns.forEach((noun, index) => {
    const [own, other] = [places[index], places[1 - index]];
    const translate = [`${other.x - own.x}px ${other.y - own.y}px`, "0 0"];
    noun.animate({ translate }, { duration: 260, easing: "ease-out" });
  });
}

export function spokenSentence(task) {
  return task.parts.map(([role, text]) => (role === "blank" ? t("blank") : text)).join("");
}
