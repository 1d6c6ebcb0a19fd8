"""One plain sentence on how to read each figure of the report."""

from predictor.agreement.alpha import Alpha
from predictor.agreement.bootstrap import MIN_IMAGES

HOW_TO_READ = {
    "masi": "The headline: 1 is full agreement and 0 is chance, with some credit for answers "
    "that overlap.",
    "jaccard": "More lenient: two answers agree by the share of their words that they have in "
    "common.",
    "exact": "The strictest: two answers agree only if they are identical.",
    "intervals": "Other images of the same kind would very likely (95%) give a figure in this "
    f"range, which needs at least {MIN_IMAGES} images.",
    "synonyms_merged": "Counts “beside” and “next to” as one, so the gap from the headline is "
    "only a matter of wording.",
    "assisted": "Answers given with suggestions in view stand apart, since following the same "
    "model makes people look more alike.",
    "prepositions": "Agreement on whether this one word applies: a low figure marks a word that "
    "people use differently, or swap for a synonym.",
    "annotator_pairs": "Agreement between two people on the items that both answered, which "
    "means little below about 20 items.",
    "together": "How many answers hold both words: words that complement or repeat each other.",
    "instead": "How often one person chose the first word where another chose the second: words "
    "that compete.",
    "disagreement": "0 where all the answers mean the same, and 1 where no two share a meaning.",
    "agreement": "How well this person matches the others, synonyms merged: 0 is guessing and 1 "
    "is always the same as them.",
    "gold": "Checks with a known answer in which this person ticked a right word and no wrong one.",
    "median_seconds": "Half of this person's answers were quicker than this.",
    "none_share": "How often this person said that no word fits, which should be rare.",
    "sameness": "The share of this person's commonest answer: near 100% suggests not looking.",
    "orders": "Whether the two orders of a pair fit (“A on B”, “B under A”) or contradict "
    "(“A above B”, “B above A”).",
    "flags": "A flag is a reason to look at someone's answers, and never excludes them by itself.",
}

# Krippendorff's own bars are 0.8 and 0.667; the lower bands are ours.
_BANDS = (
    (0.8, "high", "annotators give much the same answers"),
    (0.667, "good", "enough for tentative conclusions from single answers"),
    (0.4, "moderate", "rely on the consensus of several people, not on single answers"),
    (0.2, "low", "look at the flagged annotators and the most disputed items"),
    (float("-inf"), "close to chance or below", "check the instructions and the annotators"),
)
_FEW_ITEMS = 20


def summary(merged: Alpha) -> str:
    """The state of the data in a sentence, judged with synonyms merged."""
    value = merged.alpha["masi"]
    if value is None:
        return f"Agreement is undefined. {merged.undefined}"
    if merged.compared_items < _FEW_ITEMS:
        return f"Too early to judge: fewer than {_FEW_ITEMS} items have two answers to compare."
    name, advice = next((name, advice) for least, name, advice in _BANDS if value >= least)
    return f"Agreement on meaning is {name} ({value:.2f}): {advice}."
