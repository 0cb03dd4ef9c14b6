"""The docs stay in step with the lessons."""

import ast
import re

import nbformat
import pytest

from course.material import ROOT, find_lesson, lessons


def cells(path):
    return nbformat.read(path, as_version=4).cells


@pytest.mark.parametrize("path", lessons()[1:], ids=lambda path: path.stem)
def test_a_lesson_is_listed_with_its_question_and_length(path):
    opening = r"# (.+)\n\n\*\*(.+)\*\*(?s:.*)About (\d+) minutes"
    title, question, minutes = re.match(opening, cells(path)[0].source).groups()
    entry = f"{path.name}) | {question} | {minutes} |"
    assert f"[{title}](notebooks/{entry}" in (ROOT / "README.md").read_text("utf-8")
    assert any(f"[{title}]({entry}" in cell.source for cell in cells(find_lesson("0")))
    assert f"### {title}\n" in (ROOT / "docs/teaching.md").read_text("utf-8")


def test_the_listed_names_are_those_that_lessons_import():
    imported = {
        (node.module, name.name)
        for path in lessons()
        for cell in cells(path)
        if "imports" in cell.metadata.get("tags", [])
        for node in ast.parse(cell.source).body
        if isinstance(node, ast.ImportFrom) and re.match("helpers|course|exercises", node.module)
        for name in node.names
    }
    rows = re.findall(r"^\| `(\S+)` \| (.+) \|$", (ROOT / "docs/names.md").read_text("utf-8"), re.M)
    listed = {(module, name) for module, names in rows for name in re.findall(r"`(\w+)`", names)}
    assert listed == imported
