"""A timing model of the Pentium, its MMX and the Pro: see docs/internals/pentium-model.md."""
