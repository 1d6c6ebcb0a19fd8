"""JSON, XML and YAML, parsed so that a hostile file is refused quickly."""

import json
import re
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, ParseError

from predictor.errors import InputError
from predictor.formats.files import NOT_UTF8, File
from predictor.formats.limits import MAX_ANNOTATION_BYTES, MAX_LIST_BYTES
from predictor.formats.values import quoted

_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["']([^"']*)""")


def load_json(file: File) -> Any:
    data = file.read(MAX_ANNOTATION_BYTES, "an annotation file")
    try:
        return json.loads(data)
    except RecursionError:
        raise InputError("its JSON is nested too deeply") from None
    except UnicodeDecodeError as error:
        raise InputError(NOT_UTF8) from error
    except ValueError as error:
        raise InputError(f"it is not valid JSON ({error})") from error


def load_xml(file: File) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    data = file.read(MAX_ANNOTATION_BYTES, "an annotation file").lstrip()
    # Entities need a DOCTYPE, which UTF-16 would hide behind zero bytes. Without one the C parser
    # is safe, and five times as fast.
    plain = b"<!DOCTYPE" not in data and b"\0" not in data
    try:
        return ElementTree.fromstring(data) if plain else fromstring(data)
    except DefusedXmlException:
        raise InputError("it declares XML entities, which are not allowed") from None
    except (ParseError, ValueError, LookupError) as error:
        declared = _DECLARED_ENCODING.search(data[:200])
        # The parser takes an encoding such as “utf8” or ISO-2022-JP for one of single bytes.
        is_mistaken = declared and declared[1].upper() != b"UTF-8" and "invalid token" in str(error)
        is_lacking = not isinstance(error, ParseError) or "encoding" in str(error)
        if declared and (is_lacking or (is_mistaken and (b"\x1b" in data or not data.isascii()))):
            encoding = quoted(declared[1].decode("latin-1"))
            raise InputError(
                f"it cannot be read in its declared encoding {encoding}; save it as UTF-8"
            ) from error
        raise InputError(f"it is not valid XML ({error})") from error


def load_yaml(file: File) -> Any:
    """Every scalar stays text, so that classes named ``no`` or ``007`` keep their names."""
    import yaml

    try:
        return yaml.load(file.read(MAX_LIST_BYTES, "a list of classes"), yaml.BaseLoader)
    except RecursionError:
        raise InputError("its YAML is nested too deeply") from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        raise InputError(f"it is not valid YAML ({' '.join(str(error).split())[:200]})") from error
