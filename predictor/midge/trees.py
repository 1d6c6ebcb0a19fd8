"""Penn Treebank trees whose words remember where they came from."""

from collections.abc import Iterable
from typing import NamedTuple

_BRACKETS = str.maketrans({"(": "-LRB-", ")": "-RRB-"})
CORPUS, CROWD, PREDICTOR, INPUT, GUESS = "corpus", "crowd", "predictor", "input", "guess"


class Word(NamedTuple):
    tag: str
    text: str
    source: str = ""  # of a preposition, or GUESS for any word without evidence
    objects: tuple[str, ...] = ()  # for a noun, the ids of its detections

    @property
    def guessed(self) -> bool:
        return self.source == GUESS


class Tree(NamedTuple):
    label: str
    children: tuple["Tree | Word", ...]

    def words(self) -> list[Word]:
        found: list[Word] = []
        for child in self.children:
            found += child.words() if isinstance(child, Tree) else (child,)
        return found

    def bracketed(self) -> str:
        inner = (
            child.bracketed()
            if isinstance(child, Tree)
            else f"({child.tag} {child.text.translate(_BRACKETS)})"
            for child in self.children
        )
        return f"({self.label} {' '.join(inner)})"

    def capitalised(self) -> "Tree":
        first, *rest = self.children
        if isinstance(first, Tree):
            return Tree(self.label, (first.capitalised(), *rest))
        return Tree(
            self.label, (first._replace(text=first.text[0].upper() + first.text[1:]), *rest)
        )


def tree(label: str, *children: Tree | Word) -> Tree:
    return Tree(label, children)


def tagged(tag: str, words: str, source: str = "") -> list[Word]:
    return [Word(tag, word, source) for word in words.split()]


def prepositional(preposition: str, phrase: Tree, source: str = "") -> Tree:
    """PP → IN NP. As in the Treebank, a preposition of several words stays flat."""
    return tree("PP", *tagged("IN", preposition, source), phrase)


def spaced(words: Iterable[str]) -> str:
    return " ".join(words).replace(" ,", ",")
