"""The one kind of failure that the command line reports without a traceback."""


class VnrankError(Exception):
    """An expected failure. Its message names the cause and, where there is one, the remedy."""
