"""Moray on the CPUs of the papers: a timing model of them, and a boot disk for real ones."""
