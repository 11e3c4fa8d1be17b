"""What the package raises."""


class PyRatException(Exception):
    """Anything that PyRat refuses."""


class PyRatPlayerException(PyRatException):
    """A player crashed, or answered with something that is no action."""


class BadArgument(PyRatException, AssertionError):
    """Up to version 6.5 this is a failed assertion, so players catch it under either name."""
