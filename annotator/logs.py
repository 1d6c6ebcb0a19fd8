"""Log lines that are safe to pass around."""

import logging
import re

_PRIVATE = (
    # Tokens, join keys and one-time links are all long runs of hexadecimal digits.
    (re.compile(r"[0-9a-fA-F]{20,}"), "[secret]"),
    # Query strings carry platform ids, also in a link mistyped with & for ?.
    (re.compile(r"[?&][\w.%-]+=[^\s'\"]*"), "?[query]"),
    # PostgreSQL quotes the offending values.
    (re.compile(r"^(DETAIL|CONTEXT): .*$", re.MULTILINE), r"\1: [values]"),
)


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)
        for pattern, replacement in _PRIVATE:
            line = pattern.sub(replacement, line)
        return line
