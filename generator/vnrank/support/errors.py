"""The one kind of failure that the command line reports without a traceback, and the one kind of warning."""


class VnrankError(Exception):
    """An expected failure. Its message names the cause and, where there is one, the remedy."""


class VnrankWarning(UserWarning):
    """A result stands, but leaves something out. Its message says what."""
