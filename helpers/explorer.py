"""Explorers: Python draws each frame, and the browser shows it and reports the controls."""

import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import matplotlib.pyplot as plt
import numpy as np
import traitlets
from IPython import get_ipython
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from helpers.picture import to_output, to_png

MOST_VALUES = 2000


class Slider:
    """A control that picks one of `values`. A list of strings becomes a menu."""

    def __init__(self, values: Sequence | np.ndarray, label: str = "", start: Any = None) -> None:
        if not 1 <= len(values) <= MOST_VALUES:
            raise ValueError(f"A slider takes 1 to {MOST_VALUES} values, not {len(values)}.")
        self.values = list(values)
        self.label = label
        texts = [as_text(value) for value in self.values]
        if start is not None and as_text(start) not in texts:
            raise ValueError(f"start={start!r} is not one of the slider's values.")
        self.start = 0 if start is None else texts.index(as_text(start))
        menu = all(isinstance(value, str) for value in self.values)
        self.spec = {"kind": "menu" if menu else "slider", "texts": texts}

    def value(self, position: int) -> Any:
        return self.values[position]


class Handles:
    """A control made of points that can be dragged about the first panel."""

    def __init__(self, points: ArrayLike, label: str = "") -> None:
        self.start = np.asarray(points, dtype=float).tolist()
        if np.shape(self.start)[1:] != (2,):
            raise ValueError("Handles takes one row [x, y] for each point.")
        self.label = label
        self.spec = {"kind": "handles"}

    def value(self, position: list[list[float]]) -> np.ndarray:
        return np.array(position, dtype=float)


def as_text(value: Any) -> str:
    return f"{round(value, 12) + 0.0:.4g}" if isinstance(value, float) else str(value)


class Explorer(anywidget.AnyWidget):
    """A figure with controls. A `state` is the list of the controls' positions."""

    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    _css = Path(__file__).with_suffix(".css").read_text("utf-8")
    spec = traitlets.Dict().tag(sync=True)

    def __init__(self, draw: Callable, alt: str, controls: dict[str, Slider | Handles]) -> None:
        self.draw, self.controls = draw, controls
        self.start = [control.start for control in controls.values()]
        first = self.figure(self.start)
        self.still = to_output(first, alt)
        self.boxes = [ax.get_position(original=True).frozen() for ax in first.axes]
        self.captions = [text.get_position() for text in first.texts]
        main = first.axes[0]
        spec = {
            "picture": self.still["text/html"],
            "panel": [float(edge) for edge in main.get_position().bounds],
            "limits": np.array([main.get_xlim(), main.get_ylim()]).tolist(),
            "controls": [
                {**control.spec, "label": control.label or name, "start": control.start}
                for name, control in controls.items()
            ],
        }
        super().__init__(spec=spec)
        self.on_msg(self.answer)

    def figure(self, state: list) -> Figure:
        """Call the drawing function, and take its figure away from pyplot."""
        named = zip(self.controls.items(), state, strict=True)
        values = {name: control.value(position) for (name, control), position in named}
        earlier = set(plt.get_fignums())
        try:
            self.draw(**values)
            if not set(plt.get_fignums()) - earlier or not plt.gcf().axes:
                raise ValueError("The function must draw a new figure, and leave out show().")
            return plt.gcf()
        finally:
            for number in set(plt.get_fignums()) - earlier:
                plt.close(number)

    def frame(self, state: list, *, small: bool = False) -> bytes:
        """A PNG in the first picture's layout, which holds the panels still and halves the work."""
        figure = self.figure(state)
        if (len(figure.axes), len(figure.texts)) == (len(self.boxes), len(self.captions)):
            figure.set_layout_engine("none")
            for ax, box in zip(figure.axes, self.boxes, strict=True):
                ax.set_position(box)
            for text, place in zip(figure.texts, self.captions, strict=True):
                text.set_position(place)
        return to_png(figure, small=small)

    def answer(self, _widget: Any, request: dict, _buffers: list) -> None:
        # Any cell that runs may redefine the algorithm, so the browser then drops its old frames.
        reply = {**request, "cells_run": getattr(get_ipython(), "execution_count", 0)}
        try:
            self.send(reply, [self.frame(request["state"])] if request["state"] else [])
        except Exception as error:
            self.send({**reply, "error": explain(error)})

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict, dict]:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, **self.still}, metadata


def explain(error: Exception) -> str:
    """The error, with the innermost line that was written in the notebook."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [f"\nin {at.name}: {at.line}" for at in frames if "ipykernel_" in at.filename]
    return f"{type(error).__name__}: {error}{''.join(own[-1:])}"


def explore(draw: Callable, alt: str = "", **controls: Any) -> Explorer:
    """Give a plotting function a control for each named argument.

    For example: `explore(draw, "A sine wave", frequency=range(1, 10))`.
    """
    if not controls:
        raise ValueError("Name an argument and its values, as in explore(draw, k=range(1, 9)).")
    made = {
        name: given if isinstance(given, Slider | Handles) else Slider(given)
        for name, given in controls.items()
    }
    return Explorer(draw, alt or f"A figure that changes with {', '.join(controls)}", made)
