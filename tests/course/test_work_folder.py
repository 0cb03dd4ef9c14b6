import errno
import json
import os
import shutil
import subprocess
import sys
from itertools import count

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output

from course.work_folder import WorkFolder, handouts

LESSON, TABLE, RECORD = "notebooks/00_first.ipynb", "data/table.csv", ".course/record.json"


def files(folder):
    found = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def edit(path, change):
    notebook = nbformat.read(path, as_version=4)
    change(notebook)
    nbformat.write(notebook, path)
    return path.read_bytes()


def answer(notebook):
    notebook.cells[1].source = "my answer"


def run(notebook):
    notebook.metadata.language_info = {"name": "python", "version": "3.13.0"}
    notebook.cells[1].update(execution_count=7, outputs=[new_output("stream", text="1")])
    notebook.cells[1].metadata.update(scrolled=True, tags=[], slideshow={"slide_type": ""})
    notebook.cells.append(new_code_cell(""))


def test_the_copy_has_no_outputs_and_no_caches(start, work):
    start()
    assert set(files(work)) == {LESSON, TABLE, RECORD, "notebooks/exercises/lesson00.py"}
    cell = nbformat.read(work / LESSON, as_version=4).cells[1]
    assert (cell.source, cell.outputs, cell.execution_count) == ("1", [], None)


@pytest.mark.parametrize("change", [run, answer])
def test_a_second_start_only_adds_what_is_missing(start, work, change):
    start()
    edit(work / LESSON, change)
    before = files(work)
    (work / TABLE).unlink()
    assert "files added: 1" in start()
    assert files(work) == before


def test_an_upgrade_updates_a_lesson_that_was_only_run(start, release, work):
    start()
    edit(work / LESSON, run)
    release(2)
    assert f"Updated {LESSON}" in start()
    assert files(work) == dict(handouts()) | {RECORD: (work / RECORD).read_bytes()}


@pytest.mark.parametrize(
    "change",
    [
        answer,
        lambda notebook: notebook.cells.append(new_code_cell("2")),
        lambda notebook: notebook.cells.pop(),
        lambda notebook: notebook.cells.reverse(),
        lambda notebook: notebook.cells[0].update(cell_type="raw"),
        lambda notebook: notebook.cells[0].update(attachments={"a": {"image/png": "AA=="}}),
        lambda notebook: notebook.cells[0].metadata.update(slideshow={"slide_type": "skip"}),
    ],
)
def test_upgrades_go_beside_an_edited_lesson_and_do_not_pile_up(start, release, work, change):
    start()
    mine = edit(work / LESSON, change)
    for version in (2, 3):
        release(version)
        assert "00_first.new.ipynb" in start()
        assert "Kept" not in start()
        assert (work / LESSON).read_bytes() == mine
        assert f"Урок {version}" in (work / "notebooks/00_first.new.ipynb").read_text("utf-8")
        assert len(list(work.glob("notebooks/*.ipynb"))) == 2


def test_work_in_the_newer_version_is_kept_too(start, release, work):
    start()
    edit(work / LESSON, answer)
    release(2)
    start()
    mine = edit(work / "notebooks/00_first.new.ipynb", answer)
    release(3)
    assert "00_first.new2.ipynb" in start()
    assert (work / "notebooks/00_first.new.ipynb").read_bytes() == mine


def test_a_newer_version_that_was_deleted_stays_away(start, release, work):
    start()
    edit(work / LESSON, answer)
    release(2)
    start()
    (work / "notebooks/00_first.new.ipynb").unlink()
    start()
    assert len(list(work.glob("notebooks/*.ipynb"))) == 1


def test_a_file_whose_edits_were_undone_is_updated(start, release, work):
    start()
    (work / TABLE).write_bytes(b"mine")
    release(2)
    start()
    (work / TABLE).write_bytes(dict(handouts())[TABLE].replace(b"2", b"1"))
    start()
    assert (work / TABLE).read_bytes() == dict(handouts())[TABLE]


@pytest.mark.parametrize("name", [LESSON, TABLE])
@pytest.mark.parametrize("content", [b"", b"\xff{", b"[]", b'{"cells": [1]}'])
def test_a_file_that_was_there_first_is_kept(start, work, name, content):
    (work / name).parent.mkdir(parents=True)
    (work / name).write_bytes(content)
    assert f"Kept your {name}" in start()
    assert (work / name).read_bytes() == content


@pytest.mark.parametrize(
    ("record", "message"),
    [("{", "damaged"), ("[]", "damaged"), (json.dumps({"format": 2}), "newer release")],
)
def test_an_unreadable_record_stops_the_copy(start, release, work, record, message):
    start()
    mine = edit(work / LESSON, answer)
    (work / RECORD).write_text(record)
    before = files(work)
    release(2)
    assert message in start(exit_code=1)
    assert files(work) == before
    (work / RECORD).unlink()
    start()
    assert (work / LESSON).read_bytes() == mine


@pytest.mark.parametrize("inside", [".", "notebooks", "data/mine", "notebooks/.."])
def test_the_originals_are_refused_as_a_work_folder(start, release, inside):
    root = release(1)
    before = files(root)
    assert "own files" in start(root / inside, exit_code=1)
    assert files(root) == before


def test_another_checkout_is_refused(start, work):
    (work / "course").mkdir(parents=True)
    (work / "course/work_folder.py").touch()
    assert "own files" in start(exit_code=1)


def test_a_full_disk_at_any_write_damages_nothing(start, release, work, tmp_path, monkeypatch):
    start()
    edit(work / LESSON, answer)
    before = files(work)
    release(2)
    finished = shutil.copytree(work, tmp_path / "finished")
    start(finished)
    after = files(finished)

    for room in range(6):  # three files, and the record after each
        folder, writes = shutil.copytree(work, tmp_path / str(room)), count()

        def fsync(file, room=room, writes=writes):
            if next(writes) >= room:
                os.ftruncate(file, 3)
                raise OSError(errno.ENOSPC, "No space left on device")

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fsync)
            assert "No space left" in start(folder, exit_code=1)
        for name, content in files(folder).items():
            assert name == RECORD or content in (before.get(name), after[name])
        start(folder)
        assert files(folder) == after


KILLED = """
import itertools, os, pathlib, sys
from course.work_folder import WorkFolder

def fsync(file, writes=itertools.count(1)):
    if next(writes) == int(sys.argv[2]):
        os.ftruncate(file, 3)
        os._exit(9)

os.fsync = fsync
WorkFolder(pathlib.Path(sys.argv[1])).update()
"""


@pytest.mark.parametrize("write", [1, 2, 7, 8])
def test_a_killed_copy_is_finished_by_the_next(work, write):
    assert subprocess.run([sys.executable, "-c", KILLED, work, str(write)]).returncode == 9
    whole = dict(handouts())
    assert all(whole.get(name, content) == content for name, content in files(work).items())
    WorkFolder(work).update()
    assert files(work) == whole | {RECORD: (work / RECORD).read_bytes()}
