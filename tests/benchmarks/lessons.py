"""Run All for each lesson in a new kernel: with nothing compiled yet, then again."""

import os
import tempfile
import time

import nbformat
import psutil
from nbclient import NotebookClient

from rltune_lite.course.workbook import lessons

from .measures import head, peak_memory, row


def run_all(lesson, folder):
    """Seconds to the first figure and to the end, kernel start included, and peak memory."""
    figures, started = [], time.perf_counter()

    def note(cell, **_):
        if any("image/png" in output.get("data", {}) for output in cell.outputs):
            figures.append(time.perf_counter() - started)

    client = NotebookClient(nbformat.read(lesson, 4), timeout=600, on_cell_executed=note)
    with peak_memory(psutil.Process().children) as peak:
        client.execute(cwd=folder, env=os.environ | {"NUMBA_CACHE_DIR": folder})
    return figures[0], time.perf_counter() - started, float(peak[0])


def main():
    head("lesson", "first figure, cold", "Run All, cold", "first figure", "Run All", "peak MB")
    for lesson in lessons():
        with tempfile.TemporaryDirectory() as folder:
            *cold, cold_peak = run_all(lesson, folder)
            *warm, warm_peak = run_all(lesson, folder)
            row(lesson.name[:2], *cold, *warm, max(cold_peak, warm_peak))
