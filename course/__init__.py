"""The `course` command, and the lab's `read_table`, `save_results` and `TableError`."""

from importlib import import_module
from typing import Any

# Imported on first use, so that the command starts without pandas.
_HOMES = {"read_table": "reading", "save_results": "saving", "TableError": "errors"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'course' has no attribute {name!r}")
    return getattr(import_module(f"course.tables.{_HOMES[name]}"), name)
