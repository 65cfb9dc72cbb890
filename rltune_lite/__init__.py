"""The engine behind the rltune-lite workbook."""

import importlib
import re
from pathlib import Path
from typing import Any


def __getattr__(name: str) -> Any:
    """A public name is one that a module lists in its `__all__`."""
    root = Path(__file__).parent
    for path in root.rglob("[a-z]*.py"):
        if path.parent.name not in ("display", "course") and re.search(
            rf'__all__ = \[[^]]*"{name}"', path.read_text(encoding="utf-8")
        ):
            module = ".".join(path.relative_to(root.parent).with_suffix("").parts)
            globals()[name] = getattr(importlib.import_module(module), name)
            return globals()[name]
    raise AttributeError(name)
