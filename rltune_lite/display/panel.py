"""The one way that a lesson makes a widget: controls above, a plain picture below."""

# mypy: allow-subclassing-any

import gc
import html
import traceback
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from IPython.core.formatters import DisplayFormatter
from IPython.display import display

from .pictures import Bundle, Picture
from .status import status_line

if hasattr(get_ipython(), "kernel"):
    # Old pictures set off full collections. Walking every import would stall a control by 0.15 s.
    gc.freeze()


def interact(view: Callable[..., Any], **controls: Any) -> None:
    """Show the controls, then `view(**their values)`, again each time that one of them changes.

    The view returns a picture or a table. That is a plain output, so a saved notebook keeps it.
    """
    panel = Panel(view, controls)
    data, metadata = panel.draw()
    display(panel)
    panel.output = display(data, metadata=metadata, raw=True, display_id=True)


class Panel(widgets.VBox):
    def __init__(self, view: Callable[..., Any], controls: dict[str, Any]) -> None:
        self.view, self.controls, self.status = view, controls, widgets.HTML()
        self.output: Any = None
        for control in controls.values():
            control.layout.margin = "2px 16px 2px 0"
            control.observe(self.redraw, "value")
        row = widgets.Box(list(controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__([row, self.status])
        self.say("")

    def draw(self) -> Bundle:
        shown = self.view(**{name: control.value for name, control in self.controls.items()})
        return shown.bundle() if isinstance(shown, Picture) else DisplayFormatter().format(shown)

    def redraw(self, change: object) -> None:
        before = status_line.set(self.say)
        try:
            data, metadata = self.draw()
        except Exception as error:  # raised from here, it would reach only JupyterLab's log
            self.say(f"⚠ {traceback.format_exception_only(error)[-1].strip()} (the picture is old)")
        else:
            self.output.update(data, metadata=metadata, raw=True)
            self.say("")
        finally:
            status_line.reset(before)

    def say(self, line: str) -> None:
        """The line keeps its height when it is empty, so that the picture does not jump."""
        look = "margin: 0; min-height: 1.3em; line-height: 1.3; white-space: pre-wrap"
        look += "; word-break: normal; overflow-wrap: anywhere"
        self.status.value = f'<pre style="{look}">{html.escape(line)}</pre>'

    def __repr__(self) -> str:
        names = "; ".join(control.description for control in self.controls.values())
        return f"Run this cell to use its controls: {names}"
