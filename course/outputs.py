"""Which parts of a notebook's outputs are worth storing."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_pictures_only(notebook: dict[str, Any]) -> None:
    """Reduce each figure and explorer to its picture with alt text and its data summary.

    A stored widget has no kernel behind it and would reopen as "model not found".
    """
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "<img" in data.get("text/html", ""):
                data.pop(WIDGET_VIEW, None)
                data.pop("image/png", None)  # the HTML holds the same picture
