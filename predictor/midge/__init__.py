"""Midge (Mitchell, Han and Hayes, 2012): describes images by growing trees around their nouns.

Start at ``description.describe``. Importing this package loads nothing.
"""
