"""The class behind each kind of model."""

from predictor.prepositions.paper import Likelihood, NaiveBayes, Prior
from predictor.prepositions.scorer import Commonest, Scorer

SCORERS: dict[str, type[Scorer]] = {
    "commonest": Commonest,
    "prior": Prior,
    "likelihood": Likelihood,
    "naive-bayes": NaiveBayes,
}
