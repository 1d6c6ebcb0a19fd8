"""Loads YAML as text, lists and mappings, within limits of depth and of repetition."""

from collections import Counter
from typing import Any

import yaml

from predictor.errors import InputError
from predictor.formats.values import quoted

MAX_DEPTH = 20
MAX_REPEATED = 100  # what aliases may stand for, as a multiple of the text's length
_MOST_ADDED = 10_000_000  # characters
_NULLS = ("null", "Null", "NULL", "~", "None")


class _Loader(getattr(yaml, "CBaseLoader", yaml.BaseLoader)):  # type: ignore[misc]
    """Every scalar stays text, so that a label such as ``no`` keeps its name."""

    def construct_scalar(self, node: yaml.ScalarNode) -> str:
        return "" if not node.style and node.value in _NULLS else str(node.value)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):  # YAML would silently keep the last
            [(name, _)] = Counter(key.value for key, _ in node.value).most_common(1)
            raise InputError(
                f"the entry at line {node.start_mark.line + 1} gives {quoted(name)} twice; "
                "is the dash before a detection missing?"
            )
        return mapping


def load_yaml(text: str) -> Any:
    try:
        _check_size(text)
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, UnicodeError) as error:
        raise InputError(f"it is not valid YAML ({' '.join(str(error).split())[:200]})") from error


def _check_size(text: str) -> None:
    """Before loading, as the C loader would overflow its stack."""
    size, sizes = 0, {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.ScalarEvent):
            size += (length := len(event.value) + 1)
            sizes[event.anchor] = length
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            size += 1
            if len(opened) > MAX_DEPTH:
                raise InputError(f"it is nested more than {MAX_DEPTH} deep")
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = size - start
        elif isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 0)
            if size > min(MAX_REPEATED * len(text), len(text) + _MOST_ADDED):
                raise InputError("its aliases (*name) stand for far more than a file should hold")
