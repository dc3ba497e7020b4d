"""The programs that turn timings into tables and plots, a package each, and what they share."""


class DataError(Exception):
    """Figures cannot be had, or a page cannot take them. The message names the cause."""
