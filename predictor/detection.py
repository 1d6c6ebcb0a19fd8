"""Finds objects in plain photos with a pretrained detector. Needs the ``vision`` extra."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from predictor.errors import InputError
from predictor.scene import Box, Region, Scene, numbered

if TYPE_CHECKING:
    from PIL.Image import Image

DEFAULT_DETECTOR = "facebook/detr-resnet-50"
DEFAULT_MIN_SCORE = 0.95  # the best balance of precision and recall: see docs/describing.md
INSTALL_HINT = (
    'Finding objects needs the vision extra: run pip install ".[vision]" in Locative\'s folder.'
)
# DETR was trained on short sides of 480 to 800 pixels; the low end is much the quickest.
_SIZE = {"shortest_edge": 512, "longest_edge": 1024}
LONGEST_SIDE = _SIZE["longest_edge"]
_SAME_OBJECT = 0.7


def check_installed() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError(INSTALL_HINT)


def overlap(first: Box, second: Box) -> float:
    """Intersection over union."""
    shared = first.intersection(second).area
    return shared / (first.area + second.area - shared) if shared else 0.0


class Detector:
    """An object detector from the Hugging Face hub or a folder, loaded by name."""

    def __init__(self, name: str = DEFAULT_DETECTOR, min_score: float = DEFAULT_MIN_SCORE) -> None:
        if not 0 < min_score <= 1:
            raise InputError(f"The least score is {min_score}; it must be above 0 and at most 1.")
        check_installed()
        self.name = name
        self.min_score = min_score
        try:
            self._processor, self._model = _load(name)
        except (OSError, ValueError, ImportError) as error:
            cause = str(error).strip().partition("\n")[0]
            raise InputError(f"The detector “{name}” cannot be loaded: {cause}") from error

    def find(self, scene: Scene, photo: "Image") -> Scene:
        """The scene with the objects found in its upright RGB photo, which may be scaled down."""
        import torch

        resizing = {"size": _SIZE} if self._model.config.model_type == "detr" else {}
        with torch.inference_mode():
            inputs = self._processor(
                images=photo, return_tensors="pt", input_data_format="channels_last", **resizing
            )
            [found] = self._processor.post_process_object_detection(
                self._model(**inputs),
                threshold=self.min_score,
                target_sizes=[(scene.height, scene.width)],
            )
        names = self._model.config.id2label
        frame = Box(0, 0, scene.width, scene.height)
        regions = (
            Region(names[label], _rounded(frame.intersection(Box(*box))), score=round(score, 4))
            for label, box, score in zip(
                *(found[key].tolist() for key in ("labels", "boxes", "scores")), strict=True
            )
        )
        return replace(scene, regions=numbered(distinct(regions)))


def distinct(regions: Iterable[Region]) -> list[Region]:
    """Without empty boxes, unnamed classes and the weaker of two finds of one object."""
    kept: list[Region] = []
    for region in sorted(regions, key=lambda region: -(region.score or 0)):
        rivals = (other.box for other in kept if other.label == region.label)
        repeated = any(overlap(region.box, box) > _SAME_OBJECT for box in rivals)
        if region.box.area and region.label != "N/A" and not repeated:
            kept.append(region)
    return kept


def coco_document(scenes: Iterable[Scene], detector: str) -> dict[str, Any]:
    """Detected scenes as COCO JSON. The ``score`` on each box marks it as model-labelled."""
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    categories: dict[str, int] = {}
    for image_id, scene in enumerate(scenes, 1):
        images.append(
            {"id": image_id, "file_name": scene.image, "width": scene.width, "height": scene.height}
        )
        for region in scene.regions:
            box = region.box
            annotations.append(
                {
                    "id": len(annotations) + 1,
                    "image_id": image_id,
                    "category_id": categories.setdefault(region.label, len(categories) + 1),
                    "bbox": [box.left, box.top, round(box.width, 1), round(box.height, 1)],
                    "area": round(box.area, 1),
                    "iscrowd": 0,
                    "score": region.score,
                }
            )
    return {
        "info": {"description": f"Model-labelled boxes, found by {detector}", "detector": detector},
        "images": images,
        "annotations": annotations,
        "categories": [{"id": number, "name": label} for label, number in categories.items()],
    }


def _rounded(box: Box) -> Box:
    return Box(*(round(side, 1) for side in box))


def _load(name: str) -> tuple[Any, Any]:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    backbone = getattr(config, "backbone_config", None)
    depths = {"resnet50": [3, 4, 6, 3], "resnet101": [3, 4, 23, 3]}.get(
        getattr(backbone, "backbone", "")
    )
    renaming = None
    if depths and config.model_type == "detr" and not config.dilation:
        # The same network as timm's, which would bring in torchvision.
        config.backbone_config = transformers.ResNetConfig(depths=depths, out_features=["stage4"])
        renaming = dict(_resnet_names())
    model, report = transformers.AutoModelForObjectDetection.from_pretrained(
        name, config=config, key_mapping=renaming, output_loading_info=True, trust_remote_code=False
    )
    if report["missing_keys"]:  # they would be filled with random numbers
        raise ValueError("its weights do not fit an object detector")
    processor = transformers.AutoImageProcessor.from_pretrained(name, trust_remote_code=False)
    return processor, model.eval()


def _resnet_names() -> Iterator[tuple[str, str]]:
    """Patterns for timm's names of a ResNet's weights, with the names that transformers uses."""
    for step, (short, long) in enumerate((("conv", "convolution"), ("bn", "normalization"))):
        yield rf"model\.{short}1\.", f"model.embedder.embedder.{long}."
        for stage in range(4):
            old, new = rf"layer{stage + 1}\.(\d+)", rf"encoder.stages.{stage}.layers.\1"
            yield rf"{old}\.downsample\.{step}\.", f"{new}.shortcut.{long}."
            for layer in range(3):
                yield rf"{old}\.{short}{layer + 1}\.", f"{new}.layer.{layer}.{long}."
