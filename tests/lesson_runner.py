"""Runs a lesson's cells inside the test process, so that tests can see its variables."""

import ast
import functools
import io
from contextlib import chdir, redirect_stdout
from types import SimpleNamespace

import nbformat

from course.material import NOTEBOOKS, find_lesson


@functools.cache
def run_cells(name, tags=None):
    """Run a lesson's code cells (or those with one of `tags`) here, with no kernel."""
    names = {"explorers": []}
    with chdir(NOTEBOOKS), redirect_stdout(io.StringIO()):
        for cell in nbformat.read(find_lesson(name), as_version=4).cells:
            cell_tags = set(cell.metadata.get("tags", []))
            if cell.cell_type != "code" or (tags and not cell_tags & set(tags)):
                continue
            tree = ast.parse(cell.source)
            last = tree.body.pop() if "explorer" in cell_tags else None
            exec(compile(tree, name, "exec"), names)
            if last:
                names["explorers"].append(eval(ast.unparse(last), names))
    return SimpleNamespace(**names)
