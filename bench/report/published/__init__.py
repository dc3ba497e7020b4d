"""Moray beside the papers' figures: see docs/results/published.md."""
