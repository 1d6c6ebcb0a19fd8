"""Finds a tagged caption's noun phrases, and the verbs and prepositions that link them."""

import re
from collections.abc import Container, Sequence
from typing import NamedTuple

from predictor.midge.learning.parsing import Token
from predictor.midge.words import (
    AMOUNTS,
    AND,
    COLOURS,
    LONG_PREPOSITIONS,
    NUMERAL,
    NUMERALS,
    SPELLINGS,
)

_LETTERS = {
    "DT": "D", "PRP$": "D", "POS": "D",
    "CD": "Q", "JJ": "J", "JJR": "J", "JJS": "J", "NN": "N", "NNP": "N",
    "NNS": "N", "NNPS": "N", "VBG": "G", "VBN": "E", "VBD": "E", "VBZ": "V", "VBP": "V", "VB": "V",
    "IN": "P", "RP": "R", "CC": "C", "AMOUNT": "Q", "RB": "", "WDT": "", "WP": "", "HYPH": "",
}  # fmt: skip
# A participle is a modifier only after a determiner, number or adjective: "a parked car".
_NOUN_PHRASE = re.compile(r"(?:(?:D?Q|D)[JGE]*|(?:J[JGE]*)?)N+")
_MODIFIED = re.compile("E[JN]")
_LINK = re.compile(r"(?P<verb>[GEV]R??)??(?P<preposition>[PR])?|(?P<conjunction>C)")
# WordNet lists "blue sky" and "young man" as nouns, like "hot dog".
_PLAIN_ADJECTIVES = COLOURS | {"young", "old", "little", "small", "big"}
_JOINED = {
    **{tuple(words.split()): Token(word, word, "IN") for words, word in LONG_PREPOSITIONS.items()},
    **{tuple(words.split()): Token(words, words, "AMOUNT") for words in AMOUNTS},
    **{
        tuple(spelling.split()): Token(words, words, "AMOUNT")
        for words in AMOUNTS
        if words.endswith(" of")
        for spelling in (words[2:], f"a large {words[2:]}", f"a small {words[2:]}")
    },
}


class Phrase(NamedTuple):
    noun: str  # singular; a known compound stays whole
    written: str  # the noun as it stands
    plural: bool
    determiner: str  # "a", "the", "", a vague amount, NUMERAL, or another word
    adjectives: tuple[str, ...]
    compound: tuple[str, ...]  # nouns that modify it: "city" in "city street"
    partial: bool = False  # "of" follows: "the edge of"
    shares_determiner: bool = False  # "a snow covered slope", "a sink and dishwasher"


class Link(NamedTuple):
    first: int  # places among the phrases
    second: int | None  # None for a verb without an object
    verb: Token | None
    preposition: str


def read_caption(tokens: Sequence[Token], nouns: Container[str]) -> tuple[list[Phrase], list[Link]]:
    kept = [token for token in _rejoined(tokens) if _letter(token)]
    letters = "".join(map(_letter, kept))
    spans = [match.span() for match in _NOUN_PHRASE.finditer(letters)]
    before_of = {place for place, token in enumerate(kept) if token.text == "of"}
    phrases = [
        _phrase(kept[a:b], nouns)._replace(
            partial=b in before_of, shares_determiner=bool(_MODIFIED.match(letters, b))
        )
        for a, b in spans
    ]
    for place in range(1, len(spans)):
        between = {token.text for token in kept[spans[place - 1][1] : spans[place][0]]}
        earlier = phrases[place - 1]
        listed = between <= {",", AND} and (earlier.determiner == "a" or earlier.shares_determiner)
        if listed and not phrases[place].determiner:
            phrases[place] = phrases[place]._replace(shares_determiner=True)
    links = []
    for place, (_, end) in enumerate(spans):
        last = place + 1 == len(spans)
        match = _LINK.fullmatch(letters, end, len(letters) if last else spans[place + 1][0])
        if not match or not match[0]:
            continue
        verb = _verb(kept[end : match.end("verb")]) if match["verb"] else None
        preposition = kept[match.end() - 1].text if match["preposition"] else ""
        if last and verb and not preposition:
            links.append(Link(0, None, verb, ""))
        elif not last and preposition != "of" and (place == 0 or not verb):
            # Whose a later verb is, the subject's or the last noun's, tags cannot tell.
            links.append(Link(place, place + 1, verb, AND if match["conjunction"] else preposition))
    return phrases, links


def _letter(token: Token) -> str:
    if token.tag == "RB" and token.text in ("down", "up"):
        return "R"
    return "" if token.lemma == "be" else _LETTERS.get(token.tag, "x")


def _verb(tokens: Sequence[Token]) -> Token:
    """The verb with its particle: "taking off"."""
    return Token(" ".join(t.text for t in tokens), " ".join(t.lemma for t in tokens), tokens[0].tag)


def _rejoined(tokens: Sequence[Token]) -> list[Token]:
    """Makes one token of "in front of", "a group of" and "black and white"."""
    texts = [SPELLINGS.get(token.text, token.text) for token in tokens]
    joined, place = [], 0
    while place < len(tokens):
        token, length = tokens[place], 1
        first, second, third, *_ = (*texts[place : place + 3], "", "")
        if first in COLOURS and second == AND and third in COLOURS:
            token, length = Token(f"{first} and {third}", first, "JJ"), 3
        elif first in COLOURS and (first != "orange" or token.tag == "JJ"):
            token = Token(first, first, "JJ")
        elif first in NUMERALS.values():
            token = token._replace(tag="CD")
        else:
            for size in (4, 3, 2, 1):
                if (words := tuple(texts[place : place + size])) in _JOINED:
                    token, length = _JOINED[words], len(words)
                    break
        joined.append(token)
        place += length
    return joined


def _phrase(tokens: Sequence[Token], nouns: Container[str]) -> Phrase:
    determiner = ""
    while _letter(tokens[0]) in "DQ":
        first, *tokens = tokens
        counted = first.tag == "CD" and first.text != "one"
        determiner = NUMERAL if counted else "a" if first.text == "an" else first.text
    head = tokens[-1]
    lemma = "person" if head.text == "people" else head.lemma if head.lemma in nouns else head.text
    before = [token.text for token in tokens[:-1]]
    starts = (n for n, word in enumerate(before) if word not in _PLAIN_ADJECTIVES)
    start = next((n for n in starts if " ".join([*before[n:], lemma]) in nouns), len(before))
    return Phrase(
        noun=" ".join([*before[start:], lemma]),
        written=" ".join([*before[start:], head.text]),
        plural=head.text != lemma or determiner == NUMERAL or determiner.endswith(" of"),
        determiner=determiner,
        adjectives=tuple(token.text for token in tokens[:start] if _letter(token) != "N"),
        compound=tuple(token.text for token in tokens[:start] if _letter(token) == "N"),
    )
