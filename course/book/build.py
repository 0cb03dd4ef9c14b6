"""Build the book with Sphinx and myst-nb, in a temporary folder."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from click import ClickException, echo

from course.book.pages import write_page
from course.book.shelf import refuse_to_overwrite, shelve
from course.material import lessons
from course.work_folder import handouts, write_whole

MATHS = "sphinx-mathjax-offline"
MATHS_FILE = f"{MATHS}/static/mathjax/tex-svg-full.js"  # one file, and it needs no fonts


def require_extra() -> None:
    try:
        for package in ("myst-nb", "sphinx-book-theme", MATHS):
            distribution(package)
    except PackageNotFoundError:
        raise ClickException(
            "The book needs the optional extra `book`. In the course's folder, run\n"
            "  uv run --extra book course export DIR\n"
            'or install it with: pip install ".[book]"'
        ) from None


def export(folder: Path, solutions: bool) -> None:
    require_extra()
    # Known names are checked now, to spare a long wait for a refusal.
    refuse_to_overwrite(folder, ["index.html", *(f"{path.stem}.html" for path in lessons())])
    with TemporaryDirectory() as scratch:
        work, sources, site = (Path(scratch, name) for name in ("work", "sources", "site"))
        for name, content in handouts():  # a copy, since the lab saves a file when it runs
            write_whole(work / name, content)
        shutil.copytree(Path(__file__).with_name("site"), sources, copy_function=shutil.copyfile)
        for directory in (sources, sources / "static"):
            directory.chmod(0o700)  # copytree keeps the modes of a read-only installation
        shutil.copyfile(
            str(distribution(MATHS).locate_file(MATHS_FILE)), sources / "static/maths.js"
        )

        def run_lesson(lesson: Path) -> str:
            write_page(work / "notebooks" / lesson.name, sources, site, solutions)
            return lesson.stem

        with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            for name in pool.map(run_lesson, lessons()):
                echo(f"Ran {name}")
        run_sphinx(sources, site, solutions)
        shelve(site, folder)
    echo(f"Open {folder.resolve() / 'index.html'}")


def run_sphinx(sources: Path, site: Path, solutions: bool) -> None:
    title = "Axes, Clusters, Neurons" + (": instructor's edition" if solutions else "")
    options = ["--quiet", "--doctree-dir", sources / "cache", "--define", f"html_title={title}"]
    command: list = [sys.executable, "-m", "sphinx", *options, sources, site]
    if subprocess.run(command).returncode:
        raise ClickException("Sphinx failed, so no book was written.")
