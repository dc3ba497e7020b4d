"""Checks the papers' claims against Moray's definitions: see docs/results/claims.md."""
