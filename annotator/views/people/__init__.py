"""Accounts, roles and participants."""
