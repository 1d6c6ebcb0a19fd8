"""The class behind each kind of model."""

from predictor.prepositions.gaussian_process import GaussianProcess
from predictor.prepositions.network import Network
from predictor.prepositions.paper import Likelihood, NaiveBayes, Prior
from predictor.prepositions.scorer import Commonest, Scorer
from predictor.prepositions.smoothed import SmoothedBayes

SCORERS: dict[str, type[Scorer]] = {
    "commonest": Commonest,
    "prior": Prior,
    "likelihood": Likelihood,
    "naive-bayes": NaiveBayes,
    "smoothed-bayes": SmoothedBayes,
    "gaussian-process": GaussianProcess,
    "network": Network,
}
