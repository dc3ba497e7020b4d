"""The programs that turn timings into tables and plots, a package each, and what they share."""


class DataError(Exception):
    """A page or a file of figures cannot be used. The message names the cause."""
