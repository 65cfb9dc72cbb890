"""Show a run's progress in a notebook, and leave nothing behind in the saved output."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from IPython import get_ipython
from IPython.display import display

from ..experiment.progress import Progress

status_line: ContextVar[Callable[[str], None] | None] = ContextVar("status_line", default=None)
_output: ContextVar[Any] = ContextVar("output", default=None)


def report(line: str) -> None:
    """Write to the status line of the widget at work, or else under the cell. "" clears it."""
    if in_widget := status_line.get():
        return in_widget(line)
    output = _output.get() or display({}, raw=True, display_id=True)
    output.update({"text/plain": line} if line else {}, raw=True)
    _output.set(output if line else None)


if hasattr(get_ipython(), "kernel"):
    Progress.report = report
