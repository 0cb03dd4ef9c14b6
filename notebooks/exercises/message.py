"""What the checker says, shown as plain text in a coloured box."""

import html
from dataclasses import dataclass

COLORS = {"right": "#009E73", "mistake": "#D55E00", "wrong": "#D55E00", "error": "#D55E00"}


@dataclass(frozen=True, repr=False)
class Message:
    """A verdict's `kind` is "not attempted", "right", "mistake", "wrong" or "error"."""

    kind: str
    text: str
    detail: str = ""  # values or code, shown in a fixed-width font
    fold: str = ""  # if given, the detail is folded away under these words

    def __repr__(self) -> str:
        return f"{self.text}\n{self.detail}".strip()

    def _repr_html_(self) -> str:
        # Odd pieces stood between backticks. The classes stop MathJax from reading $ as maths.
        pieces = enumerate(html.escape(self.text, quote=False).split("`"))
        text = "".join(f"<code>{piece}</code>" if i % 2 else piece for i, piece in pieces)
        detail = f'<pre style="margin: 0.4em 0 0">{html.escape(self.detail)}</pre>'
        if self.fold:
            detail = f"<details><summary>{self.fold}</summary>{detail}</details>"
        border = f"border-left: 4px solid {COLORS.get(self.kind, '#888888')}"
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="{border}; padding: 0.3em 0.8em">'
            f"{text}{detail if self.detail else ''}</div>"
        )
