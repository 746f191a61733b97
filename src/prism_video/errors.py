"""Failures that a user can act on. Each message is one sentence that names the cause."""

from collections.abc import Iterator
from contextlib import contextmanager


class PrismError(Exception):
    """Base of every expected failure."""


class InputError(PrismError):
    """A file is missing, unreadable, ambiguous or past a limit."""


class SettingsError(PrismError):
    """An option or a config file is wrong."""


class ModelError(PrismError):
    """A model cannot be loaded, or its server keeps failing."""


class OutputError(PrismError):
    """A guide or an export cannot be written."""


class MissingExtraError(PrismError):
    """A feature's optional packages are not installed."""


@contextmanager
def needs_extra(feature: str, extra: str) -> Iterator[None]:
    """Goes around the imports of an optional feature."""
    try:
        yield
    except ModuleNotFoundError:
        raise MissingExtraError(
            f'{feature} needs the "{extra}" extra: run pip install ".[{extra}]" in the PRISM folder.'
        ) from None
