"""Where the lessons are, and how a reader gets a copy of them."""

import contextlib
from pathlib import Path

PACKAGE = Path(__file__).parent.parent


def lessons() -> list[Path]:
    """The notebooks, in order: inside an installed package, or beside it in a checkout."""
    folder = (
        PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
    )
    return sorted(folder.glob("[0-9][0-9]_*.ipynb"))


def copy_lessons(folder: Path) -> list[Path]:
    """Add the lessons that `folder` lacks, and return those. No file is ever replaced."""
    folder.mkdir(parents=True, exist_ok=True)
    added = []
    for lesson in lessons():
        copy, content = folder / lesson.name, lesson.read_bytes()
        with contextlib.suppress(FileExistsError), copy.open("xb") as file:
            file.write(content)
            added.append(copy)
    return added
