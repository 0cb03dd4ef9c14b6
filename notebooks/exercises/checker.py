"""An exercise: it checks an answer, names known mistakes, and gives hints and its solution."""

import contextlib
import copy
import inspect
import io
import pickle
import re
import reprlib
import traceback
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from textwrap import indent
from typing import Any

import numpy as np

from exercises.compare import close, rounded
from exercises.message import Message

RIGHT = Message("right", "Right.")
NOT_ATTEMPTED = Message(
    "not attempted", "Not attempted yet. Replace each `...` and run the cell again."
)


class Unusable(Exception):
    """The answer cannot be compared with the right one. The text says why."""


@dataclass(eq=False)
class Exercise:
    """With `cases` the answer is a function; without, it is a value."""

    title: str
    reference: Callable  # its docstring is the reasoning shown with the solution
    mistakes: Sequence[Callable]  # wrong versions of it; each docstring is the diagnosis
    hints: Sequence[str]
    cases: Sequence[tuple] = ()  # arguments, the smallest first
    same: Callable[[np.ndarray, np.ndarray], bool] | None = None  # a rule from compare.py
    solved: bool = field(default=False, init=False)
    hints_given: int = field(default=0, init=False)

    def __repr__(self) -> str:
        return f"Exercise: {self.title}. Use .check(answer), .hint() or .solution()."

    def check(self, answer: Any = ...) -> Message:
        """Say whether the answer is right and, if not, what went wrong."""
        # Students' prints and warnings, repeated for every case, would bury the verdict.
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
            verdict = self._judge(answer)
        self.solved = verdict.kind == "right"
        return verdict

    def hint(self) -> Message:
        """Give one more hint each time."""
        self.hints_given = min(self.hints_given + 1, len(self.hints))
        text = self.hints[self.hints_given - 1]
        return Message("hint", f"Hint {self.hints_given} of {len(self.hints)}: {text}")

    def solution(self) -> Message:
        """Show the code that answers are checked against."""
        code = re.sub(r' *""".*?"""\n', "", inspect.getsource(self.reference), count=1, flags=re.S)
        result = "" if self.cases else indent(labelled("gives", self.reference()), "# ")
        return Message("solution", one_line(self.reference), (code + result).rstrip())

    def _judge(self, answer: Any) -> Message:
        if is_blank(answer):
            return NOT_ATTEMPTED
        if self.cases and not callable(answer):
            return Message("error", "Pass the function itself: its name, with no brackets.")
        if not self.cases and callable(answer):
            return Message("error", "This exercise asks for a value, and you passed a function.")

        cases = self.cases or [()]
        received = []
        for case in cases:
            try:
                received.append(call(answer, case) if self.cases else answer)
            except Unusable as problem:
                return Message("error", str(problem), self._inputs(case))
        if all(is_blank(value) for value in received):
            return NOT_ATTEMPTED

        def misses(function: Callable) -> list[tuple]:
            results = zip(cases, received, (call(function, case) for case in cases), strict=True)
            return [result for result in results if not self._agree(*result[1:])]

        if not (failed := misses(self.reference)):
            return RIGHT
        for mistake in self.mistakes:
            if not misses(mistake):
                return Message("mistake", f"Not yet. {one_line(mistake)}")
        return self._contrast(*failed[0])

    def _agree(self, received: Any, expected: Any) -> bool:
        same = self.same or (close if self.cases else rounded)
        try:
            return same(as_array(received, like=expected), np.asarray(expected))
        except Unusable:
            return False

    def _contrast(self, case: tuple, received: Any, expected: Any) -> Message:
        lines = [self._inputs(case), labelled("received", received)]
        try:
            array = as_array(received, like=expected)
        except Unusable as problem:
            return Message("error", str(problem), "\n".join(lines).strip())
        lines.insert(1, labelled("expected", expected))
        detail = "\n".join(lines).strip()
        if self.cases:
            return Message("wrong", "Not yet. This is the smallest case that fails.", detail)
        near = np.asarray(expected).dtype.kind == "f" and np.allclose(array, expected, rtol=0.03)
        text = "Not yet, but close. Keep three digits in each step." if near else "Not yet."
        return Message("wrong", text, detail, fold="Show the expected value beside yours")

    def _inputs(self, case: tuple) -> str:
        names = inspect.signature(self.reference).parameters
        return "\n".join(labelled(name, value) for name, value in zip(names, case, strict=False))


def progress(*exercises: Exercise) -> Message:
    """Show which of these exercises are solved."""
    solved = sum(exercise.solved for exercise in exercises)
    lines = [f"{'✓ solved' if each.solved else '· open  '}  {each.title}" for each in exercises]
    kind = "right" if solved == len(exercises) else "progress"
    return Message(kind, f"{solved} of {len(exercises)} exercises solved.", "\n".join(lines))


def call(function: Callable, case: tuple) -> Any:
    """Call the function on copies of the arguments, so that no answer can spoil a case."""
    arguments = copy.deepcopy(case)
    before = snapshot(arguments)
    try:
        result = function(*arguments)
    except (Exception, SystemExit) as error:
        source = getattr(getattr(function, "__code__", None), "co_filename", None)
        frames = [at for at in traceback.extract_tb(error.__traceback__) if at.filename == source]
        where = f" It happened in your line `{frames[-1].line}`" if frames else ""
        reason = str(error).partition("\n")[0][:200].rstrip(".")
        raise Unusable(f"Your function raised {type(error).__name__}: {reason}.{where}") from None
    if snapshot(arguments) != before:
        raise Unusable(
            "Your function changed its input. Make a new array (`a = a - b`, not `a -= b`), "
            "or work on `a.copy()`."
        )
    return result


def snapshot(value: Any) -> Any:
    """The contents of the arrays, lists and tables among some arguments."""
    if isinstance(value, list | tuple):
        return [snapshot(part) for part in value]
    if hasattr(value, "__array__"):
        return pickle.dumps(np.asarray(value).tolist())
    return None


def as_array(value: Any, like: Any) -> np.ndarray:
    """A list, array, Series or number as an array with the shape and kind of `like`."""
    model = np.asarray(like)
    words = model.dtype.kind == "U"
    if value is None:
        raise Unusable("The answer is `None`. Is a `return` or a value missing?")
    if inspect.isgenerator(value) or isinstance(value, map | zip):
        raise Unusable("The answer is a generator. Put `list(...)` round it.")
    try:
        array = np.asarray(value)
        if array.dtype.kind == "c":
            array = np.real_if_close(array)
        if array.dtype.kind == "O":
            array = np.asarray(array.tolist())
    except Exception:
        raise Unusable("The parts of the answer have different lengths or types.") from None
    if array.dtype.kind not in ("U" if words else "biuf"):
        wanted = "text in quotes" if words else "numbers" if model.ndim else "a number"
        raise Unusable(f"Expected {wanted}, and this {type(value).__name__} is something else.")
    if array.size == model.size == 1:
        array = array.reshape(model.shape)
    if array.shape != model.shape:
        raise Unusable(f"Expected {shape_in_words(model)}, and received {shape_in_words(array)}.")
    if not words and not np.isfinite(array).all():
        raise Unusable("The answer holds NaN or infinity. Look for a division by zero or log(0).")
    return array if words else array.astype(float)


def shape_in_words(array: np.ndarray) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "a single value"


def is_blank(value: Any, depth: int = 3) -> bool:
    """Whether the stub's `...` is still there, alone or inside a list."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.tolist()
    inside = value if depth and isinstance(value, list | tuple) else ()
    return value is ... or any(is_blank(part, depth - 1) for part in inside)


def one_line(function: Callable) -> str:
    return " ".join((function.__doc__ or "").split())


def as_text(value: Any) -> str:
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biuf":
            return np.array2string(array, 88, 4, True, ", ", threshold=40)
        return reprlib.repr(array.tolist())
    except Exception:
        return reprlib.repr(value)


def labelled(name: str, value: Any) -> str:
    return f"{name + ':':10} " + as_text(value).replace("\n", "\n" + " " * max(11, len(name) + 2))
