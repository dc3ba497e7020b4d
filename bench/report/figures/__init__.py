"""Measures the tables of docs/results/ that come from moray-bench."""
