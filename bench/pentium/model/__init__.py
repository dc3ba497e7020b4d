"""A timing model of the Pentium, Pentium MMX and Pentium Pro: see docs/internals/pentium-model.md."""
