import json

import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from course import material, work_folder
from course.cli import main


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Replaces the course with a small one. release(2) upgrades it to its second version."""
    root = tmp_path / "installed"
    for module in (material, work_folder):
        monkeypatch.setattr(module, "ROOT", root)
        monkeypatch.setattr(module, "NOTEBOOKS", root / "notebooks")

    def release(version):
        cells = [
            new_markdown_cell(f"# Урок {version}\nText", id="a"),
            new_code_cell("1", id="b", execution_count=1, outputs=[new_output("stream", text="1")]),
        ]
        files = {
            "notebooks/00_first.ipynb": json.dumps(new_notebook(cells=cells)),
            "notebooks/exercises/lesson00.py": f"VERSION = {version}\n",
            "notebooks/exercises/__pycache__/lesson00.pyc": "",
            "notebooks/exercises/.ipynb_checkpoints/lesson00-checkpoint.py": "",
            "data/table.csv": f"x\n{version}\n",
        }
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, "utf-8")
        return root

    release(1)
    return release


@pytest.fixture
def work(tmp_path):
    return tmp_path / "мой курс 课程"


@pytest.fixture
def start(release, work):
    """Runs `course start --copy-only`, checks its exit code and returns what it said."""

    def start(folder=work, exit_code=0):
        arguments = ["start", "--copy-only", str(folder)]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result.output

    return start
