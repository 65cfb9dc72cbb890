"""The `rltune-lite` command."""

import argparse
import io
import sys
from pathlib import Path
from typing import Any


def main(argv: list[str] | None = None) -> None:
    words = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="rltune-lite", description="The rltune-lite workbook.")
    commands = parser.add_subparsers(dest="command", required=True)

    about = "copy the lessons into a folder of your own and open them in JupyterLab"
    lab = commands.add_parser("lab", help=about, description=about)
    lab.add_argument("folder", nargs="?", type=Path, default="workbook", help="default: workbook")
    lab.epilog = "Options after the folder go to JupyterLab, such as --port=8890 or --no-browser."
    lab.set_defaults(action=_lab)

    _add_grade(commands)
    _add_export(commands)

    # Jupyter's options are split off first, or the 8890 of `--port 8890` would be the folder.
    ours = len(words)
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        ours = next((i for i, word in enumerate(words) if word.startswith("-")), ours)
    arguments = parser.parse_args(words[:ours], argparse.Namespace(options=words[ours:]))
    # A file's name may not fit the terminal's encoding.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        arguments.action(arguments)
    except (OSError, ValueError) as error:
        parser.exit(1, f"rltune-lite: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130, "rltune-lite: interrupted\n")


def _add_grade(commands: Any) -> None:
    about = "mark a folder of submitted notebooks into one CSV, with a feedback file each"
    grade = commands.add_parser("grade", help=about, description=about)
    grade.epilog = (
        "Grading runs the students' code with your rights: use an account or a machine that has "
        "nothing to lose. It does not detect copying."
    )
    grade.add_argument("folder", type=Path, help="its sub-folders are searched too")
    grade.add_argument(
        "--out", type=Path, metavar="FOLDER", help="default: marks, then marks-2, and so on"
    )
    grade.add_argument(
        "--exercises",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a Python file of your own exercises; may be given more than once",
    )
    for option, kind, default, meaning in [
        ("--seed", int, 1, "picks the cases that answers are tried on; the notebook's is 0"),
        ("--seconds", float, 20, "processor time for each exercise"),
        ("--memory", float, 2000, "megabytes for each submission"),
    ]:
        grade.add_argument(
            option, type=kind, default=default, help=f"{meaning} (default: {default})"
        )
    grade.add_argument(
        "--jobs", type=int, help="submissions at a time (default: one for each core)"
    )
    grade.set_defaults(action=_grade)


def _add_export(commands: Any) -> None:
    about = "write the lessons as linked HTML pages, which need neither Python nor a network"
    export = commands.add_parser("export", help=about, description=about)
    export.add_argument(
        "folder", nargs="?", type=Path, help="where to write; default: html, then html-2, and so on"
    )
    export.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="FOLDER",
        help="export the notebooks saved in this folder instead, such as your edited lessons",
    )
    export.set_defaults(action=_export)


def _lab(arguments: argparse.Namespace) -> None:
    from .course.lab import open_lab  # each command loads only what it needs

    open_lab(arguments.folder, arguments.options)


def _grade(arguments: argparse.Namespace) -> None:
    from .course.grading.batch import grade

    grade(
        arguments.folder,
        out=arguments.out,
        private_files=arguments.exercises,
        seed=arguments.seed,
        seconds=arguments.seconds,
        megabytes=arguments.memory,
        jobs=arguments.jobs,
    )


def _export(arguments: argparse.Namespace) -> None:
    from .course.export.site import export

    print(f"Open {export(arguments.folder, arguments.source)} in a browser.")
