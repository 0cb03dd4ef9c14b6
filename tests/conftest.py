import matplotlib
import nbformat
import pytest
from lesson_runner import run_cells

from course.material import find_lesson

matplotlib.use("agg")


@pytest.fixture(scope="module")
def number(request):
    """The lesson that a file such as test_07_kmeans_steps.py is about."""
    return request.path.stem.split("_")[1]


@pytest.fixture(scope="module")
def by_hand(number):
    """The lesson's algorithms, loaded from its `imports` and `algorithm` cells alone."""
    return run_cells(number, ("imports", "algorithm"))


@pytest.fixture(scope="module")
def lesson(number):
    """The lesson's variables after Run All."""
    return run_cells(number)


@pytest.fixture(scope="module")
def says(number):
    """says("44.3%") asserts that the prose has these words, tying a computed value to the text."""
    cells = nbformat.read(find_lesson(number), as_version=4).cells
    prose = " ".join(" ".join(c.source.split()) for c in cells if c.cell_type == "markdown")

    def check(words):
        assert words in prose, f"Lesson {number} does not say {words!r}"

    return check
