"""A folder for each thing that the bot does."""

import pkgutil
from importlib import import_module


def import_all() -> None:
    """Importing a feature binds its buttons, and makes its kinds of event and request readable."""
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
