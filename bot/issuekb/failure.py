"""The one exception that users are meant to see."""


class IssuekbError(Exception):
    """A failure whose message names the cause and the next step, shown without a traceback."""
