"""The predictor of a study."""
