"""Put a built book in the user's folder, touching no file that an export did not write."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

from click import ClickException

from course.work_folder import write_whole

RECORD = ".course-book.json"


def checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def read_record(folder: Path) -> dict[str, list[str]]:
    """The checksums that each file written by an earlier export may have."""
    path = folder / RECORD
    try:
        return dict(json.loads(path.read_bytes())["files"]) if path.exists() else {}
    except (ValueError, KeyError, TypeError):
        raise ClickException(f"{path} is damaged. Export to another folder.") from None


def write_record(folder: Path, files: dict[str, list[str]]) -> None:
    write_whole(folder / RECORD, json.dumps({"format": 1, "files": files}).encode())


def is_ours(folder: Path, name: str, record: dict[str, list[str]]) -> bool:
    path = folder / name
    inside = path.resolve().is_relative_to(folder.resolve())
    return inside and path.is_file() and checksum(path) in record.get(name, [])


def refuse_to_overwrite(folder: Path, names: Iterable[str]) -> None:
    record = read_record(folder)
    for name in names:
        if (folder / name).exists() and not is_ours(folder, name, record):
            raise ClickException(
                f"{folder / name} is not as an export left it, so nothing was written. "
                "Move it, or export to another folder."
            )


def shelve(site: Path, folder: Path) -> None:
    """Copy `site` to `folder`, and remove what is left of an earlier edition."""
    files = sorted(path for path in site.rglob("*") if path.is_file())
    new = {path.relative_to(site).as_posix(): [checksum(path)] for path in files}
    refuse_to_overwrite(folder, new)
    old = read_record(folder)
    # Both editions are on record during the copy, so that an interrupted export can be repeated.
    write_record(folder, {name: old.get(name, []) + new.get(name, []) for name in old | new})
    for name in new:
        write_whole(folder / name, (site / name).read_bytes())
    for name in old.keys() - new.keys():
        if is_ours(folder, name, old):
            (folder / name).unlink()
    write_record(folder, new)
