"""environment.yml and pyproject.toml describe the same environment."""

import tomllib

import yaml

from course.material import ROOT

CONDA = yaml.safe_load((ROOT / "environment.yml").read_text("utf-8"))
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
NOT_FOR_RUNNING_TESTS = ("axes-clusters-neurons", "jupytext", "mypy", "ruff")


def test_the_same_packages_at_the_same_floors():
    *packages, from_pip = CONDA["dependencies"]
    listed = {name.replace("matplotlib-base", "matplotlib") for name in packages + from_pip["pip"]}
    project, dev = PYPROJECT["project"], PYPROJECT["dependency-groups"]["dev"]
    assert listed == {
        "python" + project["requires-python"],
        *project["dependencies"],
        *project["optional-dependencies"]["book"],
        *(name for name in dev if not name.startswith(NOT_FOR_RUNNING_TESTS)),
        "pip",
        "--editable .",
    }


def test_conda_forge_is_the_only_channel():
    assert CONDA["channels"] == ["conda-forge", "nodefaults"]
