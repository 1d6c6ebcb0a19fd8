// Which prepositions a few typed letters mean. The order depends on the vocabulary alone,
// never on the task, so that fingers can learn it.

/** Lower case, without accents; words are parted by single spaces. */
function fold(text) {
  return text.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f]/g, "")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
}

const squeeze = (text) => fold(text).replaceAll(" ", "");

const TESTS = [
  (typed, { name }) => name.toLowerCase() === typed.raw,
  (typed, { letters }) => letters === typed.letters,
  (typed, { letters }) => letters.startsWith(typed.letters),
  (typed, { initials }) => initials.startsWith(typed.letters), // "ifo" for "in front of"
  (typed, { tails }) => tails.some((tail) => tail.startsWith(typed.letters)), // "front"
  ({ letters: typed }, { letters }) => // "nr" for "near"
    typed.length > 1 && letters.startsWith(typed.slice(0, -1)) && letters.endsWith(typed.at(-1)),
];

export class Matcher {
  /** `names` are what the choices are called on the screen, in their order there. */
  constructor(names) {
    this.entries = names.map((name) => {
      const words = fold(name).split(" ");
      return {
        name,
        folded: words.join(" "),
        letters: words.join(""),
        initials: words.map((word) => [...word][0]).join(""),
        tails: words.map((_, start) => words.slice(start).join("")),
      };
    });
  }

  /** The places of the matching names, best first. */
  find(text) {
    const typed = { raw: text.toLowerCase(), letters: squeeze(text) };
    const tests = typed.letters ? TESTS : TESTS.slice(0, 1);
    return [...new Set(tests.flatMap((test) => this.#places((entry) => test(typed, entry))))];
  }

  /** The names that start with these very words, such as "in fr". */
  startingWith(text) {
    const folded = fold(text);
    return this.#places((entry) => entry.folded.startsWith(folded));
  }

  /** The fewest letters that put this name first. */
  shortcut(place) {
    const { name, letters, initials, tails } = this.entries[place];
    const beginnings = [letters, initials, ...tails].flatMap((text) =>
      [...text].map((_, end, all) => all.slice(0, end + 1).join("")));
    const contractions = beginnings.map((text) => text + [...letters].at(-1));
    return [...beginnings, ...contractions].sort((a, b) => a.length - b.length)
      .find((text) => this.find(text)[0] === place) ?? name;
  }

  #places(test) {
    return this.entries.flatMap((entry, place) => (test(entry) ? [place] : []));
  }
}
