"""The parts of tools/gen_tables.py."""
