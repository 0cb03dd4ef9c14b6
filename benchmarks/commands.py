"""The command line beside a bare Python start, and the slowest exercise check."""

import subprocess
import sys
from functools import partial
from tempfile import TemporaryDirectory

from exercise_list import EXERCISES

from benchmarks.timing import header, ms, row, side_by_side


def python(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def first_copy() -> None:
    with TemporaryDirectory() as folder:
        python("-m", "course", "start", "--copy-only", folder)


def main() -> None:
    header("What", "Time", "Bare Python starts")
    for name, job in [
        ("`course --help`", partial(python, "-m", "course", "--help")),
        ("`course start --copy-only`", first_copy),
    ]:
        ours, bare = side_by_side(job, partial(python, "-c", "pass"))
        row(name, ms(ours), f"{ours / bare:.1f}")

    checks = {}
    for _, name, exercise in EXERCISES:  # a wrong answer is slowest: it meets every mistake
        wrong = (lambda *_: -123) if exercise.cases else -123
        [checks[name]] = side_by_side(partial(exercise.check, wrong), repeats=1)
    slowest = max(checks, key=checks.__getitem__)
    row(f"The slowest first check of {len(checks)} (`{slowest}`)", ms(checks[slowest]), "")
