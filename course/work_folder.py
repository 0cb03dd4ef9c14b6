"""A student's own copy of the course, which is kept up to date but never loses their work."""

import hashlib
import json
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from click import ClickException, echo

from course.material import NOTEBOOKS, ROOT, lessons

RECORD_FORMAT = 1


def notebook_bytes(notebook: dict[str, Any]) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def without_outputs(lesson: Path) -> bytes:
    """The lesson as it is before it runs, so that no prediction is spoiled."""
    notebook = json.loads(lesson.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook_bytes(notebook)


def handouts() -> Iterator[tuple[str, bytes]]:
    """The name and content of every file that a student gets."""
    for path in sorted([*(ROOT / "data").rglob("*"), *(NOTEBOOKS / "exercises").rglob("*")]):
        name = path.relative_to(ROOT)
        if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
            yield name.as_posix(), path.read_bytes()
    for lesson in lessons():
        yield f"notebooks/{lesson.name}", without_outputs(lesson)


def fingerprint(content: bytes) -> str:
    """A hash of a file; for a notebook, only of what a person wrote in it.

    Running and saving change outputs, counts and layout, and Shift+Enter adds an empty last cell.
    """
    try:
        written = [
            (
                cell["cell_type"],
                "".join(cell["source"]),
                cell.get("attachments") or None,
                cell["metadata"].get("tags") or None,
                cell["metadata"].get("slideshow", {}).get("slide_type") or None,
            )
            for cell in json.loads(content)["cells"]
            if "".join(cell["source"])
        ]
        content = json.dumps(written).encode()
    except (ValueError, KeyError, TypeError, AttributeError):
        pass  # not a notebook, so every byte counts
    return hashlib.sha256(content).hexdigest()


def write_whole(path: Path, content: bytes) -> None:
    """Write all of `content` to `path`, or leave `path` as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class WorkFolder:
    """A folder of handouts, with a record of the versions of each that were handed out.

    A file is replaced only while it matches one of those versions.
    """

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.state = self.path / ".course"
        self._record = self.state / "record.json"
        self._refuse_the_originals()
        self._versions = self._read_record()

    def update(self) -> None:
        """Add what is missing, update what is untouched, and put other new versions beside."""
        added = 0
        for name, content in handouts():
            path, version = self.path / name, fingerprint(content)
            if not path.exists():
                self.place(name, content)
                added += 1
            elif self._versions.get(name, [])[-1:] != [version] or self._is_older(name, version):
                before = fingerprint(path.read_bytes())
                placed = self.place(name, content)
                if placed != path:
                    echo(f"Kept your {name}. The course's newer version is {placed.name}.")
                elif before != version:
                    echo(f"Updated {name}.")
        echo(f"The course is in {self.path} (files added: {added}).")

    def place(self, name: str, content: bytes) -> Path:
        """Put `content` at `name`, or beside it if someone's work is there, and say where."""
        version, known = fingerprint(content), self._versions.get(name, [])
        for path in self._names_beside(name):
            found = fingerprint(path.read_bytes()) if path.exists() else None
            if found in (None, version, *known):
                break
        if found != version:
            write_whole(path, content)
        # The record comes second: if this is cut short, the next run finds the file right.
        self._versions[name] = [*(old for old in known if old != version), version]
        record = {"format": RECORD_FORMAT, "versions": self._versions}
        write_whole(self._record, json.dumps(record, indent=1).encode())
        return path

    def _is_older(self, name: str, version: str) -> bool:
        """Whether the file is an untouched earlier version, as it is after edits are undone."""
        found = fingerprint((self.path / name).read_bytes())
        return found != version and found in self._versions[name]

    def _names_beside(self, name: str) -> Iterator[Path]:
        path = self.path / name
        yield path
        yield path.with_stem(f"{path.stem}.new")
        for number in count(2):
            yield path.with_stem(f"{path.stem}.new{number}")

    def _refuse_the_originals(self) -> None:
        originals = [NOTEBOOKS, ROOT / "data", Path(__file__).parent]
        is_a_checkout = (self.path / "course" / Path(__file__).name).exists()
        if is_a_checkout or any(
            (self.path / part).resolve().is_relative_to(original.resolve())
            for part in ("notebooks", "data")
            for original in originals
        ):
            raise ClickException(
                f"{self.path} holds the course's own files. Name another folder, such as my-course."
            )

    def _read_record(self) -> dict[str, list[str]]:
        if not self._record.exists():
            return {}
        try:
            record = json.loads(self._record.read_bytes())
            if record["format"] != RECORD_FORMAT:
                raise ClickException(
                    f"{self.path} was set up by a newer release of the course. "
                    "Upgrade the course, or name another folder."
                )
            return {name: list(versions) for name, versions in record["versions"].items()}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ClickException(
                f"{self._record} is damaged. Delete it and run this again: your work will be kept."
            ) from None
