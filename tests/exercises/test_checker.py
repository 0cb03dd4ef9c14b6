import sys

import numpy as np
import pandas as pd
import pytest

from exercises import progress
from exercises.checker import Exercise
from exercises.compare import rounded, same_groups, up_to_sign


def center(X):
    """Subtract each column's mean."""
    return X - X.mean(axis=0)


@pytest.fixture
def exercise():
    cases = [(np.array([[1.0], [3.0]]),), (np.array([[1.0, 5.0], [3.0, 9.0]]),)]
    return Exercise("Centre", center, mistakes=[], hints=["a", "b"], cases=cases)


def test_the_smallest_failing_case_is_shown(exercise):
    verdict = exercise.check(lambda X: X - X.mean())
    assert verdict.kind == "wrong"
    assert [line.split(":")[0] for line in verdict.detail.splitlines() if ":" in line] == [
        "X",
        "expected",
        "received",
    ]
    assert "5." in verdict.detail
    assert "5." not in exercise.check(lambda X: X).detail


def in_place(X):
    X -= X.mean(axis=0)
    return X


def crashes(X):
    return np.linalg.inv(X[0])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (in_place, "changed its input"),
        (crashes, "your line `return np.linalg.inv(X[0])`"),
        (lambda X: None, "`None`"),
        (lambda X: X * np.nan, "NaN"),
        (lambda X: X.ravel(), "shape (2, 1), and received an array of shape (2,)"),
        (lambda X: "centred", "Expected numbers"),
        (lambda X: sys.exit(), "SystemExit"),
        (lambda: 0, "TypeError"),
        (np.zeros(2), "Pass the function itself"),
    ],
)
def test_broken_answers_get_a_plain_message(exercise, answer, words):
    verdict = exercise.check(answer)
    assert verdict.kind == "error"
    assert words in verdict.text
    assert exercise.check(center).kind == "right"


def test_a_students_text_stays_text(exercise):
    def raises(X):
        raise ValueError("<img src=x>")

    for answer in (raises, lambda X: "<img src=x>"):
        page = exercise.check(answer)._repr_html_()
        assert "&lt;img" in page and "<img" not in page


def test_progress_follows_the_latest_answer(exercise):
    assert progress(exercise).text.startswith("0 of 1")
    exercise.check(lambda X: pd.DataFrame(center(X)))
    assert progress(exercise).text.startswith("1 of 1")
    assert exercise.check(lambda X: ...).kind == "not attempted"
    assert progress(exercise).text.startswith("0 of 1")


@pytest.mark.parametrize(
    ("expected", "right", "wrong"),
    [
        (2**-0.5, [0.71, 0.707, 0.7071], [0.7, 0.72, 1, -0.71]),
        (0.0082, [0.0082, 0.008, 0.01], [0, 0.004, 0.009]),
        (98.2, [98, 98.2], [99, 100]),
        (0.125, [0.12, 0.13], [0.1, 0.14]),
        (0.0, [0, 1e-12], [0.01]),
        (435, [435], [436, 440]),
    ],
)
def test_sensible_rounding(expected, right, wrong):
    passed = [x for x in right + wrong if rounded(np.array(float(x)), np.array(expected))]
    assert passed == right


def test_signs_and_cluster_numbers_do_not_matter():
    rows = np.array([[1.0, 2.0], [2.0, -1.0]])
    assert up_to_sign(rows * [[-1], [1]], rows)
    assert not up_to_sign(rows * [-1, 1], rows)
    assert same_groups(np.array([5, 5, 2]), np.array([0, 0, 1]))
    assert not same_groups(np.array([5, 5, 5]), np.array([0, 0, 1]))
    assert not same_groups(np.array([0, 1, 2]), np.array([0, 0, 1]))
