"""Handing out pairs and taking answers in. docs/architecture.md explains the design.

Locks are always taken in this order: participant, ledger, pairs. What runs for every answer
is plain SQL, because building an ORM query costs several times more than running it.
"""
