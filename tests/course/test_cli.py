import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from course import slides
from course.cli import main

HEAVY = {"numpy", "pandas", "scipy", "sklearn", "matplotlib", "jupyterlab", "nbformat"}


def course(*arguments, cwd, **env):
    command = [sys.executable, "-X", "importtime", "-m", "course", *arguments]
    return subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, check=True)


@pytest.mark.parametrize("arguments", [["--help"], ["start", "--copy-only"]])
def test_no_heavy_library_is_imported(arguments, tmp_path):
    lines = course(*arguments, cwd=tmp_path).stderr.decode().splitlines()
    imported = {line.split("|")[-1].strip() for line in lines}
    assert "click" in imported
    assert not imported & HEAVY


@pytest.mark.parametrize(
    "env",
    [
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"PYTHONIOENCODING": "cp1252"},
    ],
)
def test_a_terminal_that_cannot_spell_the_folder(env, work, tmp_path):
    course("start", "--copy-only", work, cwd=tmp_path, **env)
    assert "·" in next(work.glob("notebooks/01_*")).read_text("utf-8")


@pytest.fixture
def present(release, work, monkeypatch):
    """Runs `course present` up to the point of starting JupyterLab."""
    monkeypatch.setattr(slides, "show", lambda folder, deck: print(f"shown: {deck.name}"))
    return lambda name: CliRunner().invoke(main, ["present", str(name), str(work)]).output


def test_present_keeps_outputs_and_spares_the_lesson_and_edited_slides(present, release, work):
    lesson = release(1) / "notebooks/00_first.ipynb"
    original = lesson.read_bytes()
    assert "shown: 00_first.slides.ipynb" in present(0)
    deck = work / "notebooks/00_first.slides.ipynb"
    notebook = json.loads(deck.read_bytes())
    assert notebook["cells"][1]["outputs"]

    notebook["cells"][1]["source"] = "typed in class"
    deck.write_text(json.dumps(notebook))
    for _ in range(2):
        assert "shown: 00_first.slides.new.ipynb" in present("first")
    assert json.loads(deck.read_bytes()) == notebook
    assert lesson.read_bytes() == original


@pytest.mark.parametrize("content", ["a,b", "[]", "{}", '{"nbformat": 4}'])
def test_present_refuses_what_is_not_a_notebook(present, work, tmp_path, content):
    (tmp_path / "odd.ipynb").write_text(content)
    assert "not a notebook" in present(tmp_path / "odd.ipynb")
    assert not work.exists()


def test_present_lists_the_lessons_when_none_matches(present):
    assert "00_first" in present(99)
