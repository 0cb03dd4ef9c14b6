import os
from pathlib import Path

import pytest
from browser.jupyterlab_driver import CHROMIUM, chromium, new_page, open_notebook, running_course

from course.material import find_lesson


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        reason = "The browser tests need Chromium or Chrome on the PATH, and there is none."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    """JupyterLab as `course start` runs it, on a temporary work folder."""
    with running_course(tmp_path_factory.mktemp("lab"), "start") as lab:
        yield lab


@pytest.fixture
def outside_requests(browser):
    """Closes the test's pages, and fails it if one asked for anything beyond localhost."""
    requests = []
    yield requests
    for context in browser.contexts:
        context.close()
    assert not requests, f"Requests left localhost: {requests}"


@pytest.fixture
def page(browser, outside_requests):
    """An empty page, 1280 by 720."""
    return new_page(browser, outside_requests)


@pytest.fixture
def open_lesson(browser, lab, outside_requests):
    """Opens a lesson, by name or number, or any notebook by its Path, and returns the page."""
    lab.outside_requests = outside_requests

    def open_lesson(lesson, size=(1280, 720)):
        notebook = lesson if isinstance(lesson, Path) else find_lesson(lesson)
        return open_notebook(browser, lab, notebook, size)

    yield open_lesson
    for context in browser.contexts:
        context.close()
    lab.shut_down_kernels()
