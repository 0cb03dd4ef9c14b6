"""Run All, from starting the kernel to stopping it, in floors."""

from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat

from benchmarks.timing import header, row, side_by_side
from course.material import lessons
from course.refresh import run
from course.work_folder import handouts, write_whole

FLOOR = "import numpy, pandas, matplotlib.pyplot, seaborn, sklearn"


def main() -> None:
    floor = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FLOOR)])
    ratios = []
    with TemporaryDirectory() as scratch:
        for name, content in handouts():
            write_whole(Path(scratch, name), content)
        run_all = partial(run, folder=Path(scratch, "notebooks"))
        header("Lesson", "Run All", "Floor", "Floors")
        for path in lessons():
            lesson = nbformat.read(path, as_version=4)
            ours, base = side_by_side(partial(run_all, lesson), partial(run_all, floor), repeats=3)
            ratios.append(ours / base)
            row(path.stem, f"{ours:.1f} s", f"{base:.1f} s", f"{ours / base:.2f}")
    row("**Median; largest**", "", "", f"**{median(ratios):.2f}; {max(ratios):.2f}**")
