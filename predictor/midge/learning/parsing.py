"""Tags captions with spaCy."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from predictor.errors import InputError

DEFAULT_PARSER = "en_core_web_sm"


class Token(NamedTuple):
    text: str
    lemma: str
    tag: str  # Penn Treebank


Parser = Callable[[Iterable[str]], Iterator[list[Token]]]


def spacy_parser(name: str = DEFAULT_PARSER) -> Parser:
    try:
        import spacy
    except ImportError:
        raise InputError(
            'Learning needs the learn extra: run pip install ".[learn]" in Locative\'s folder.'
        ) from None
    try:
        # Most captions are not sentences, so their parses are far worse than their tags.
        pipeline = spacy.load(name, exclude=["parser", "ner"])
    except OSError:
        raise InputError(
            f"spaCy has no model “{name}”: run python -m spacy download {DEFAULT_PARSER}, "
            "or name a model's folder with --parser."
        ) from None

    def parse(texts: Iterable[str]) -> Iterator[list[Token]]:
        for document in pipeline.pipe(texts, batch_size=256):
            yield [Token(token.text, token.lemma_, token.tag_) for token in document]

    return parse


def plain(caption: str) -> str:
    """Capitals and stray spaces mislead the tagger."""
    return " ".join(caption.lower().split()).rstrip(". ")
