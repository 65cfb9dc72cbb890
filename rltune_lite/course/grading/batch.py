"""`rltune-lite grade`: find the submissions, mark them side by side, and write the report."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

import joblib
import psutil
from tqdm import tqdm

from ... import checks
from ..destination import destination
from .catalogue import Catalogue
from .report import FEEDBACK, TABLE, Result, write_report
from .submissions import Submission, find_files, read_submission
from .supervisor import Limits, Mark, Supervisor


def grade(
    folder: Path,
    *,
    out: Path | None,
    private_files: Sequence[Path],
    seed: int,
    seconds: float,
    megabytes: float,
    jobs: int | None,
) -> None:
    checks.whole("--seed", seed, low=1)  # 0 gives the cases that the notebook shows
    limits = Limits(
        checks.number("--seconds", seconds, 1, 3600), checks.number("--memory", megabytes, 300, 1e6)
    )
    room_for = int(psutil.virtual_memory().available / 1e6 / limits.megabytes)
    jobs = max(1, min(joblib.cpu_count(), room_for)) if jobs is None else jobs
    checks.whole("--jobs", jobs, 1, 256)
    if not folder.is_dir():
        raise NotADirectoryError(f"{folder} is not a folder: give the one that holds the notebooks")
    paths, others = find_files(folder)
    if not paths:
        raise ValueError(f"there is no notebook under {folder} (unpack any .zip files first)")
    catalogue = Catalogue(path.resolve() for path in private_files)

    with destination(out, "marks", [TABLE, FEEDBACK]) as out:
        submissions = [read_submission(p, p.relative_to(folder).as_posix()) for p in paths]
        lessons = {lesson for s in submissions for lesson in catalogue.lessons_in(s.cells)}
        exercises = catalogue.names(sorted(lessons))
        for name in exercises:
            catalogue.prove(name, seed)
        results = _mark_all(submissions, catalogue, seed, limits, jobs)
        write_report(out, results, exercises)

    print(f"Marked {len(results)} with seed {seed}: see {out / TABLE} and {out / FEEDBACK}")
    if noted := sum(bool(result.notes) for result in results):
        print(f"Look at the notes column for {noted} of them.")
    if others := [path for path in others if not _is_report(path)]:
        names = ", ".join(repr(path.relative_to(folder).as_posix()) for path in others[:20])
        print(
            f"Not notebooks, so not marked ({len(others)}): {names}{', ...' * (len(others) > 20)}"
        )


def _mark_all(
    submissions: list[Submission], catalogue: Catalogue, seed: int, limits: Limits, jobs: int
) -> list[Result]:
    cancelled = threading.Event()

    def mark(submission: Submission) -> Result:
        lessons, notes = catalogue.lessons_in(submission.cells), submission.notes
        names = catalogue.names(lessons)
        if not submission.cells or not names:
            notes = notes or ["No exercise of any lesson was found in this notebook."]
            unread = dict.fromkeys(names, Mark("not started", "No code could be read."))
            return Result(submission.name, lessons, unread, notes)
        job = {"cells": submission.cells, "lessons": lessons, "exercises": names, "seed": seed}
        job["private_files"] = list(map(str, catalogue.private_files))
        supervisor = Supervisor(job, limits, cancelled)
        supervisor.mark_all()
        return Result(submission.name, lessons, supervisor.marks, notes + supervisor.notes)

    with ThreadPoolExecutor(jobs) as pool:
        try:
            futures = [pool.submit(mark, submission) for submission in submissions]
            for future in tqdm(as_completed(futures), "Marking", len(futures), unit="file"):
                future.result()
        finally:
            cancelled.set()  # after Ctrl-C, this ends the workers
    return [future.result() for future in futures]


def _is_report(path: Path) -> bool:
    return path.name == TABLE or (path.parent.name, path.suffix) == (FEEDBACK, ".txt")
