"""The course, installed outside the checkout. Slow, so only `pytest tests/install` runs it.

The git route installs the last commit.
"""

import os
import socket
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from browser.jupyterlab_driver import chromium, new_page, run_all, running_course, wait_for_kernel
from browser.slide_walker import faults_of_deck, presenting

from course.material import ROOT, lessons
from course.work_folder import handouts

RUN_A_LESSON = """
import pathlib, sys, nbformat
from course.refresh import run
run(nbformat.read(sys.argv[1], as_version=4), pathlib.Path(sys.argv[1]).parent)
"""


@dataclass
class Installation:
    home: Path
    env: dict

    @property
    def scripts(self):
        return self.home / "venv" / ("Scripts" if os.name == "nt" else "bin")

    def run(self, program, *arguments):
        command = [self.scripts / program, *arguments]
        subprocess.run(command, cwd=self.home, env=os.environ | self.env, check=True)

    def files(self):
        found = (self.home / "venv").rglob("*")
        return {path: path.stat().st_mtime_ns for path in found if "__pycache__" not in path.parts}


class Installed:
    """Subclasses give the route, the folder's name and the locale."""

    @pytest.fixture(scope="class")
    @classmethod
    def installed(cls, tmp_path_factory):
        home = tmp_path_factory.mktemp("install") / cls.folder_name
        home.mkdir()
        wanted = f"axes-clusters-neurons[book] @ {cls.url(home)}"
        subprocess.run(["uv", "venv", "-q", home / "venv"], check=True)
        subprocess.run(["uv", "pip", "install", "-q", "-p", home / "venv", wanted], check=True)
        installation = Installation(home, cls.env | {"PYTHONPATH": ""})
        installation.run("course", "start", "--copy-only")
        before = installation.files()
        yield installation
        # Stronger than taking away write permission, which root would ignore.
        changed = {path for path, _ in installation.files().items() ^ before.items()}
        assert not [path for path in changed if not path.is_dir()], (
            "The installation was written to"
        )

    def test_it_carries_the_material_and_no_litter(self, installed):
        [bundled] = installed.home.glob("venv/**/site-packages/course/bundled")
        carried = {p.relative_to(bundled).as_posix() for p in bundled.rglob("*") if p.is_file()}
        assert carried == set(dict(handouts()))
        for name, content in handouts():
            assert (installed.home / "my-course" / name).read_bytes() == content

    @pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
    def test_the_lesson_runs(self, installed, lesson):
        installed.run("python", "-c", RUN_A_LESSON, f"my-course/notebooks/{lesson.name}")

    def test_start_when_the_port_is_taken(self, installed):
        outside = []
        with socket.create_server(("127.0.0.1", 0)) as taken, chromium() as browser:
            port = str(taken.getsockname()[1])
            options = {"python": installed.scripts / "python"}
            options["env"] = installed.env | {"JUPYTER_PORT": port}
            with running_course(installed.home / "start", "start", **options) as lab:
                assert not lab.origin.endswith(port)
                page = new_page(browser, outside)
                page.goto(lab.url)
                wait_for_kernel(page)
                run_all(page)
                page.locator(".explorer").first.wait_for(state="attached")
        assert not outside

    def test_present(self, installed):
        outside, options = [], {"python": installed.scripts / "python", "env": installed.env}
        with (
            chromium() as browser,
            presenting(browser, outside, installed.home / "present", "0", **options) as page,
        ):
            assert not faults_of_deck(page, "installed")
        assert not outside

    def test_export(self, installed):
        installed.run("course", "export", "book")
        pages = {path.stem for path in (installed.home / "book").rglob("*.html")}
        assert pages >= {"index", *(lesson.stem for lesson in lessons())}


class TestWheel(Installed):
    folder_name = "my files"
    env = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    @staticmethod
    def url(home):
        subprocess.run(["uv", "build", "-q", "--out-dir", home, ROOT], check=True)
        return next(home.glob("*.whl")).as_uri()


class TestGitUrl(Installed):
    folder_name = "мои файлы 课程"
    env = {}

    @staticmethod
    def url(home):
        return f"git+{ROOT.as_uri()}"
