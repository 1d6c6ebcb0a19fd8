"""WordNet's hypernyms, as the tree that unseen nouns back off along."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

ROOT = 0
PLACES = ("location", "structure", "facility", "way", "land", "water")
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"))


@dataclass(frozen=True, eq=False)
class Taxonomy:
    """Senses are numbers. Each word has one sense, and each sense one hypernym."""

    hypernyms: Sequence[int]
    senses: Mapping[str, int]
    kinds: Mapping[str, int]  # the few senses that rules ask about, such as "person"

    def path(self, noun: str) -> tuple[int, ...]:
        """The noun's sense and its hypernyms, up to the root. Unknown nouns have the root alone."""
        return _path(self, noun)

    def steps(self, first: str, second: str) -> int:
        """The length of the way between two nouns, through their lowest shared hypernym."""
        return len(set(self.path(first)).symmetric_difference(self.path(second)))

    def pooled(self, noun: str) -> str:
        """Men, women and children count as people, so that nothing can guess which they are."""
        return "person" if self.kinds["person"] in self.path(noun) else noun

    def is_a(self, noun: str, *kinds: str) -> bool:
        path = self.path(noun)
        return any(self.kinds[kind] in path for kind in kinds)

    def with_noun(self, noun: str) -> "Taxonomy":
        """With a new sense for a compound such as "potted plant", under that of its head."""
        return replace(
            self,
            hypernyms=[*self.hypernyms, self.path(noun)[0]],
            senses={**self.senses, noun: len(self.hypernyms)},
        )

    def entry(self, noun: str) -> str:
        """The known word that stands for a noun: "red pandas" gives "red panda", or "panda"."""
        if noun in self.senses:
            return noun
        words = noun.partition(" of ")[0].replace("-", " ").split()
        endings = (" ".join(words[start:]) for start in range(len(words)))
        for ending in (*endings, *words[:-1]):
            for form in (ending, ending.replace(" ", ""), *singulars(ending)):
                if form in self.senses:
                    return form
        return ""


@lru_cache(maxsize=50_000)
def _path(taxonomy: Taxonomy, noun: str) -> tuple[int, ...]:
    path = [taxonomy.senses.get(taxonomy.entry(noun), ROOT)]
    while (above := taxonomy.hypernyms[path[-1]]) < path[-1]:  # hypernyms are numbered first
        path.append(above)
    return tuple(path)


def singulars(word: str) -> Iterator[str]:
    """What the word would be the regular plural of."""
    if not word.endswith("ss"):
        for plural, singular in _PLURAL_ENDINGS:
            if word.endswith(plural):
                yield word.removesuffix(plural) + singular
