"""What `course export` writes, and what it leaves alone. tests/browser reads the built book."""

import shutil
from importlib.metadata import PackageNotFoundError

import nbformat
import pytest
from click import ClickException
from click.testing import CliRunner

from course.book import build, shelf
from course.book.in_kernel import as_markdown
from course.book.pages import write_page
from course.cli import main
from course.material import ROOT, find_lesson


def folder_with(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)
    return path


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != shelf.RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_a_new_edition_replaces_the_old_and_spares_other_files(tmp_path):
    book = folder_with(tmp_path / "книга 1", {"notes.txt": "mine", "frames/mine.png": "mine"})
    first = {"index.html": "solutions", "frames/0.png": "old", "frames/1.png": "old"}
    shelf.shelve(folder_with(tmp_path / "first", first), book)
    (book / "frames/1.png").write_text("retouched")
    shelf.shelve(folder_with(tmp_path / "second", {"index.html": "new"}), book)
    assert contents(book) == {
        "index.html": "new",
        "notes.txt": "mine",
        "frames/mine.png": "mine",
        "frames/1.png": "retouched",
    }


@pytest.mark.parametrize("exported_before", [False, True])
def test_it_writes_nothing_if_someone_elses_file_is_in_the_way(tmp_path, exported_before):
    site, book = folder_with(tmp_path / "site", {"a.html": "a", "z.html": "z"}), tmp_path / "book"
    if exported_before:
        shelf.shelve(site, book)
    before = contents(folder_with(book, {"z.html": "mine"}))
    with pytest.raises(ClickException, match="z.html"):
        shelf.shelve(folder_with(site, {"a.html": "newer"}), book)
    assert contents(book) == before


def test_an_interrupted_export_can_be_repeated(tmp_path, monkeypatch):
    site, book = folder_with(tmp_path / "site", {"a.html": "1", "z.html": "1"}), tmp_path / "book"
    shelf.shelve(site, book)
    folder_with(site, {"a.html": "2", "z.html": "2"})
    write = shelf.write_whole
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(shelf, "write_whole", lambda p, c: 1 / 0 if p.stem == "z" else write(p, c))
        shelf.shelve(site, book)
    shelf.shelve(site, book)
    assert contents(book) == {"a.html": "2", "z.html": "2"}


def test_a_taken_name_is_refused_before_any_lesson_runs(tmp_path):
    result = CliRunner().invoke(main, ["export", str(folder_with(tmp_path, {"index.html": "x"}))])
    assert result.exit_code == 1
    assert "index.html" in result.output and "Ran" not in result.output


def test_without_the_extra_it_says_how_to_get_it(tmp_path, monkeypatch):
    def missing(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr(build, "distribution", missing)
    result = CliRunner().invoke(main, ["export", str(tmp_path / "book")])
    assert result.exit_code == 1
    assert "--extra book" in result.output
    assert not (tmp_path / "book").exists()


def test_the_instructors_edition_folds_the_solution_after_the_hints(tmp_path):
    for part in ("data", "notebooks/exercises"):
        shutil.copytree(ROOT / part, tmp_path / part)
    lesson = shutil.copy(find_lesson("0"), tmp_path / "notebooks")
    write_page(tmp_path / lesson, tmp_path, tmp_path / "site", solutions=True)
    cells = nbformat.read(tmp_path / find_lesson("0").name, as_version=4).cells
    [folds] = [cell.source for cell in cells if "<summary>Hint 2" in cell.source]
    assert folds.index("Hint 2") < folds.index("Solution") < folds.index("def mean_of_points")


def test_hints_stay_text():
    assert as_markdown("a*b <i> $1 `a*b<c`") == r"a\*b &lt;i&gt; \$1 `a*b<c`"
