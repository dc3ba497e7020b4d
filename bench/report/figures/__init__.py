"""Measures the tables of docs/results/performance.md and docs/results/cpus.md that come from moray-bench."""
