"""Holds every exercise to one standard. `answers/` has right answers written independently."""

import ast
import runpy
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from exercise_list import EXERCISES

from course.material import find_lesson
from exercises.checker import one_line

JUNK = [
    None, np.nan, np.inf, "<b>junk</b>", b"junk", [], {}, {1, 2}, object(), 1j, 10**400, np,
    [[1], [2, 3]], [None, None], np.zeros((2, 3, 4, 5)), pd.DataFrame({"a": ["x"]}), iter([1]),
]  # fmt: skip


def stored_verdict(module, name):
    """What the exercise's cell shows as it is handed out."""
    cells = nbformat.read(find_lesson(module[-2:]), as_version=4).cells
    [cell] = [c for c in cells if c.cell_type == "code" and f"{name}.check(" in c.source]
    assert "exercise" in cell.metadata.tags
    assert name in [c for c in cells if "progress(" in c.source][-1].source
    return cell.outputs[-1].data["text/plain"]


@pytest.mark.parametrize(
    ("module", "name", "exercise"), EXERCISES, ids=[f"{m}-{n}" for m, n, _ in EXERCISES]
)
def test_exercise(module, name, exercise):
    def verdict(function):
        return exercise.check(function if exercise.cases else function())

    assert stored_verdict(module, name).startswith("Not attempted")
    assert verdict(exercise.reference).kind == "right"

    answers = runpy.run_path(Path(__file__).parent / "answers" / f"{module}.py")["RIGHT"][name]
    assert answers
    for answer in answers:
        assert exercise.check(answer).kind == "right", exercise.check(answer)

    assert len({one_line(mistake) for mistake in exercise.mistakes} - {""}) >= 2
    for mistake in exercise.mistakes:
        assert verdict(mistake).text == f"Not yet. {one_line(mistake)}", mistake.__name__

    for junk in JUNK:
        assert verdict(lambda *_, junk=junk: junk).kind in ("error", "wrong"), junk
    for case in exercise.cases:
        hard_coded = exercise.reference(*case)
        assert verdict(lambda *_, value=hard_coded: value).kind != "right"

    exercise.hints_given = 0
    assert len({exercise.hint().text for _ in exercise.hints}) == len(exercise.hints) >= 2
    solution = exercise.solution()
    assert solution.text
    [function] = ast.parse(solution.detail).body
    assert function.name == exercise.reference.__name__
    assert not exercise.solved
