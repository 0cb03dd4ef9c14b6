"""The exported book, opened from disk."""

import html
import re
import subprocess
import sys

import nbformat
import pytest
from exercise_list import EXERCISES
from playwright.sync_api import expect

from course.material import lessons


@pytest.fixture(scope="module")
def book(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("книга 1")
    command = [sys.executable, "-m", "course", "export", folder]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "WARNING" not in result.stderr
    return folder


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_a_page_is_whole(book, page, lesson):
    problems = []
    page.on("pageerror", lambda error: problems.append(error.message))
    page.on("requestfailed", lambda request: problems.append(request.url))
    page.goto((book / f"{lesson.stem}.html").as_uri())
    cells = nbformat.read(lesson, as_version=4).cells
    tags = [tag for cell in cells for tag in cell.metadata.get("tags", [])]

    expect(page.locator("article .math:not(:has(mjx-container))")).to_have_count(0)
    expect(page.locator("article [data-mjx-error]")).to_have_count(0)
    page.locator("article p code").evaluate_all("(all) => all.forEach((code) => code.remove())")
    prose = " ".join(page.locator("article :is(p, td, li):not(.cell *)").all_inner_texts())
    assert not re.search(r"\$\S+\$|\\[a-z]{3}", prose)

    stored = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    pictures = page.locator("article img").evaluate_all(
        "(all) => all.map((img) => Boolean(img.alt && img.naturalWidth))"
    )
    assert pictures == [True] * sum("<img" in data.get("text/html", "") for data in stored)
    expect(page.locator("summary", has_text="Hint 1")).to_have_count(tags.count("exercise"))
    expect(page.locator("article details[open]")).to_have_count(0)

    stills = page.get_by_text("Run the notebook to use this figure's controls").count()
    expect(page.locator(".explorer")).to_have_count(tags.count("explorer") - stills)
    for explorer in page.locator(".explorer").all():
        control = explorer.locator("input, select")
        for key in ("End", "Home"):
            control.press(key)
            position = control.evaluate("(c) => c.selectedIndex ?? c.valueAsNumber")
            expect(explorer).to_have_attribute("data-shown", f"[{position}]")
        expect(explorer.locator("img")).to_have_attribute("src", re.compile(r"/0\.png$"))
    assert not problems


def test_contents_and_search(book, page):
    page.goto((book / "index.html").as_uri())
    expect(page.locator("article .toctree-wrapper a")).to_have_count(len(lessons()))
    page.goto((book / "search.html").as_uri() + "?q=horseshoe")
    page.locator("#search-results a", has_text="PCA is a rotation").first.click()
    expect(page.locator("article h1")).to_contain_text("PCA is a rotation")


def test_print_shows_the_lesson_and_its_answers_alone(book, page):
    page.goto((book / "01_pca_rotation.html").as_uri())
    answer = page.get_by_text("One line is best for both")
    expect(answer).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("article h1")).to_be_visible()
    assert answer.evaluate("(text) => text.checkVisibility()")
    for furniture in (".bd-sidebar-primary", ".bd-header-article", ".explorer-controls"):
        expect(page.locator(furniture)).to_be_hidden()


def test_no_solution_is_in_the_students_edition(book):
    files = [path for path in book.rglob("*") if path.is_file() and path.suffix != ".png"]
    markup = " ".join(path.read_text("utf-8", "ignore") for path in files)
    assert "<summary>Solution" not in markup
    assert not [path for path in files if path.suffix in (".py", ".ipynb")]
    text = html.unescape(markup)
    for _, _, exercise in EXERCISES:
        assert exercise.solution().text not in text
