"""The kinds of model, by the names that users type."""

from predictor.errors import InputError

AUTO = "auto"
PAPER_KINDS = ("prior", "likelihood", "naive-bayes")
KINDS = {
    AUTO: "The best we have, chosen by validation",
    "commonest": "Always the commonest preposition",
    "prior": "The paper's prior: labels only",
    "likelihood": "The paper's likelihood: boxes only",
    "naive-bayes": "The paper's naive Bayes",
    "smoothed-bayes": "Naive Bayes with back-off and quantile bins",
    "gaussian-process": "Gaussian process: best up to about 4,000 pairs",
    "network": "Small neural networks: best on more",
}


def checked_kind(kind: str) -> str:
    if kind not in KINDS:
        raise InputError(f"There is no model “{kind[:40]}”. Choose from: {', '.join(KINDS)}.")
    return kind
