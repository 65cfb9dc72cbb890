"""Pictures, tables and widgets. The lessons import this as `show`."""

import importlib
import re
from pathlib import Path
from typing import Any


def __getattr__(name: str) -> Any:
    """A public name is one that a module lists in its `__all__`."""
    importlib.import_module(f"{__name__}.status")
    for path in Path(__file__).parent.glob("[a-z]*.py"):
        if re.search(rf'__all__ = \[[^]]*"{name}"', path.read_text(encoding="utf-8")):
            globals()[name] = getattr(importlib.import_module(f"{__name__}.{path.stem}"), name)
            return globals()[name]
    raise AttributeError(name)
