"""The reader beside `read_csv`, and the lab in floors of processor time. Needs Unix."""

import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import numpy as np
import pandas as pd

from benchmarks.lessons import FLOOR
from benchmarks.timing import header, ms, row, side_by_side
from course import read_table
from course.material import find_lesson
from course.refresh import run

USAGE = "import resource, time; print(time.process_time(), resource.getrusage(0).ru_maxrss)"


def write_table(folder: Path, n_rows: int, n_columns: int) -> Path:
    """A clean CSV file with four clusters."""
    rng = np.random.default_rng(0)
    centers = rng.normal(50, 10, (4, n_columns))
    X = centers[rng.integers(4, size=n_rows)] + rng.normal(0, 10, (n_rows, n_columns))
    path = folder / f"{n_rows}x{n_columns}.csv"
    pd.DataFrame(X.round(4)).add_prefix("x").to_csv(path, index=False)
    return path


def run_all(sources: list[str], folder: Path) -> tuple[float, float]:
    """The processor seconds and peak gigabytes of a fresh kernel that runs these cells."""
    cells = [nbformat.v4.new_code_cell(source) for source in [*sources, USAGE]]
    notebook = nbformat.v4.new_notebook(cells=cells)
    run(notebook, folder)
    used, peak = map(float, notebook.cells[-1].outputs[0].text.split())
    return used, peak / (1e9 if sys.platform == "darwin" else 1e9 / 1024)


def main() -> None:
    lesson = nbformat.read(find_lesson("16"), as_version=4)
    imports, settings, *steps = [cell.source for cell in lesson.cells if cell.cell_type == "code"]
    with TemporaryDirectory() as name:
        folder = Path(name, "notebooks")
        folder.mkdir()
        floor = min(run_all([FLOOR], folder)[0] for _ in range(2))
        print(f"Floor: {floor:.1f} s\n")
        header("Table", "`read_table` ÷ `read_csv`", "Whole lab ÷ floor", "Peak memory")
        costs = {}
        for shape in (1000, 10), (60, 2000), (10_000, 50), (100_000, 50):
            path = write_table(folder, *shape)
            ours, theirs = side_by_side(partial(read_table, path), partial(pd.read_csv, path))
            used, peak = run_all([imports, settings, f"PATH = {path.name!r}", *steps], folder)
            costs[shape] = np.array([used, peak])
            reading = f"{ours / theirs:.1f} ({ms(ours)})"
            row("{:,} × {:,}".format(*shape), reading, f"{used / floor:.1f}", f"{peak:.2f} GB")
        growth = costs[100_000, 50] / costs[10_000, 50]
        print("\nTen times the rows: time × {:.1f}, memory × {:.1f}".format(*growth))
