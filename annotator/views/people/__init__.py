"""Signing in, accounts and invitations, and the list of a researcher's studies."""
