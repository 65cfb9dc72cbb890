"""The `rltune-lite` command."""

import argparse
import sys
from pathlib import Path


def main(argv: list[str] | None = None) -> None:
    words = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog="rltune-lite", description="The rltune-lite workbook.")
    commands = parser.add_subparsers(dest="command", required=True)

    about = "copy the lessons into a folder of your own and open them in JupyterLab"
    lab = commands.add_parser("lab", help=about, description=about)
    lab.add_argument("folder", nargs="?", type=Path, default="workbook", help="default: workbook")
    lab.epilog = "Options after the folder go to JupyterLab, such as --port=8890 or --no-browser."
    lab.set_defaults(action=_lab)

    # Jupyter's options are split off first, or the 8890 of `--port 8890` would be the folder.
    ours = len(words)
    if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
        ours = next((i for i, word in enumerate(words) if word.startswith("-")), ours)
    arguments = parser.parse_args(words[:ours], argparse.Namespace(options=words[ours:]))
    try:
        arguments.action(arguments)
    except (OSError, ValueError) as error:
        parser.exit(1, f"rltune-lite: {error}\n")


def _lab(arguments: argparse.Namespace) -> None:
    from .course.lab import open_lab  # each command loads only what it needs

    open_lab(arguments.folder, arguments.options)
