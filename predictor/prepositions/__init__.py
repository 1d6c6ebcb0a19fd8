"""Predict the preposition between two boxed objects.

    from predictor import prepositions

    model = prepositions.train(pairs)
    model.predict(new_pairs)

Names load on first use, so importing this package costs nothing, not even NumPy.
"""

from typing import TYPE_CHECKING

from predictor.lazy import lazy_names

if TYPE_CHECKING:
    from predictor.prepositions.evaluation import evaluate as evaluate
    from predictor.prepositions.features import paper_features as paper_features
    from predictor.prepositions.files import load as load
    from predictor.prepositions.files import save as save
    from predictor.prepositions.kinds import KINDS as KINDS
    from predictor.prepositions.measures import Accuracy as Accuracy
    from predictor.prepositions.model import Model as Model
    from predictor.prepositions.suggestions import Prediction as Prediction
    from predictor.prepositions.training import train as train

_HOMES = {
    "KINDS": "kinds",
    "Accuracy": "measures",
    "Model": "model",
    "Prediction": "suggestions",
    "evaluate": "evaluation",
    "load": "files",
    "paper_features": "features",
    "save": "files",
    "train": "training",
}

if not TYPE_CHECKING:
    __getattr__ = lazy_names(__name__, _HOMES)
