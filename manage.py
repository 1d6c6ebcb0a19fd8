#!/usr/bin/env python
"""The same as the ``locative`` command."""

from annotator.cli import main

if __name__ == "__main__":
    main()
