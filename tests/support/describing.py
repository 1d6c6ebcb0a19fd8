"""A detector that needs no weights."""

from dataclasses import replace

from predictor import detection
from predictor.scene import Box, Region, numbered


def pretend_to_detect(monkeypatch):
    """Every photo then holds a dog above a couch. tests/vision runs the real detector."""

    def find(self, scene, photo):
        width, height = scene.width, scene.height
        dog = Region("dog", Box(0.3 * width, 0, 0.6 * width, 0.5 * height), score=0.97)
        couch = Region("couch", Box(0, 0.4 * height, width, height), score=0.93)
        return replace(scene, regions=numbered([dog, couch]))

    monkeypatch.setattr(detection, "check_installed", lambda: None)
    monkeypatch.setattr(detection, "_load", lambda name: (None, None))
    monkeypatch.setattr(detection.Detector, "find", find)
