"""Show how far long work has come, and let the kernel's interrupt stop it."""

import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Self, TypeVar

from tqdm import tqdm

T = TypeVar("T")
QUIET_SECONDS = 1.0  # shorter work shows nothing


def on_terminal(line: str) -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        print(f"\r{line:79}\r", end="", file=sys.stderr, flush=True)


class Stopped(Exception):
    """Ends a worker whose results nobody is waiting for."""


class Progress:
    """Any thread may count steps. Only the thread that started the work reports them."""

    report: Callable[[str], None] = staticmethod(on_terminal)  # the display layer replaces this

    def __init__(self, total: int) -> None:
        self.total, self.counts = total, dict[int, int]()
        self.started, self.owner = time.monotonic(), threading.get_ident()
        self.stopped = self.shown = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stopped = True
        if self.shown:
            Progress.report("")

    def count(self, batch: int, steps: int) -> None:
        """Note how many steps a batch has taken so far."""
        if self.stopped:
            raise Stopped
        self.counts[batch] = steps
        if threading.get_ident() == self.owner:
            self._show()

    def wait_for(self, work: Callable[[], T]) -> T:
        """Do `work` on another thread, since only this one hears an interrupt."""
        pool = ThreadPoolExecutor(1)
        future = pool.submit(work)
        pool.shutdown(wait=False)
        while not wait([future], timeout=0.2).done:
            self._show()
        return future.result()

    def _show(self) -> None:
        elapsed, done = time.monotonic() - self.started, sum(list(self.counts.values()))
        if elapsed > QUIET_SECONDS:
            self.shown = True
            bar = tqdm.format_meter(done, self.total, elapsed, 79, unit=" steps", unit_scale=True)
            Progress.report(bar if done else "Compiling. This takes a few seconds, once.")
