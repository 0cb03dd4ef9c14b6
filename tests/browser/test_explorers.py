"""Explorers in real JupyterLab: those of the lessons, and one made to misbehave."""

import json
import shutil

import nbformat
import pytest
from browser.jupyterlab_driver import PATIENCE, command, run_all, show_cell, tagged_cells
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from course.material import find_lesson, lessons
from course.refresh import METADATA

expect.set_options(timeout=PATIENCE * 1000)

POSITIONS = """(root) => [...root.querySelectorAll(".explorer-controls > div")].map((control) => {
    const input = control.querySelector("input, select");
    return input && (input.selectedIndex ?? input.valueAsNumber);
})"""
PIXELS = """async (img) => {
    await img.decode();
    const canvas = new OffscreenCanvas(img.naturalWidth, img.naturalHeight).getContext("2d");
    canvas.drawImage(img, 0, 0);
    const { data } = canvas.getImageData(0, 0, img.naturalWidth, img.naturalHeight);
    return data.reduce((hash, value) => (hash * 31 + value) % 1000000007, 0);
}"""


def settle(explorer):
    """Wait until the picture is the one that the sliders and menus ask for."""
    explorer.page.wait_for_function(
        f"""(root) => ({POSITIONS})(root).every(
            (at, i) => at === null || at === JSON.parse(root.dataset.shown)[i])""",
        arg=explorer.element_handle(),
    )
    return explorer.locator("img").evaluate(PIXELS)


def drag(page, start, end, steps):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=steps)
    page.mouse.up()


@pytest.mark.parametrize("lesson", lessons()[:16], ids=lambda path: path.stem)
def test_every_control_of_every_lesson_changes_the_picture(open_lesson, lesson):
    page = open_lesson(lesson)
    run_all(page)
    assert tagged_cells(page, "explorer")
    for index in tagged_cells(page, "explorer"):
        explorer = show_cell(page, index).locator(".explorer")
        expect(explorer.locator("img[alt]")).to_be_visible()
        size = explorer.locator("img").bounding_box()["height"]
        for control in explorer.locator("input, select").all():
            assert control.get_attribute("aria-label")
            pictures, values = set(), []
            is_menu = control.evaluate("(control) => control.tagName === 'SELECT'")
            for key in ("Home", "End", "ArrowUp" if is_menu else "ArrowLeft"):
                control.press(key)
                values.append(control.input_value())
                pictures.add(settle(explorer))
                expect(explorer.locator(".explorer-error")).to_be_hidden()
            assert values[0] != values[1] != values[2]
            assert len(pictures) > 1
        for handle in explorer.locator(".explorer-handle").all():
            before = explorer.get_attribute("data-shown")
            handle.press("ArrowUp")
            expect(explorer).not_to_have_attribute("data-shown", before)
            expect(explorer.locator(".explorer-error")).to_be_hidden()
        assert explorer.locator("img").bounding_box()["height"] == pytest.approx(size, abs=1)


@pytest.mark.parametrize("trusted", [False, True])
def test_a_stored_lesson_shows_pictures_with_alt_text(open_lesson, tmp_path, trusted):
    page = open_lesson(tmp_path / shutil.copy(find_lesson("1"), tmp_path / f"{trusted}.ipynb"))
    if trusted:
        page.evaluate("void jupyterapp.commands.execute('notebook:trust')")
        page.locator(".jp-Dialog .jp-mod-accept").click()
    cell = show_cell(page, tagged_cells(page, "explorer")[0])
    expect(cell.get_by_alt_text("The cloud's shadows on a line")).to_be_visible()


SETUP = """import time
from helpers import Handles, Slider, explore, panels

drawn, height = [], 1

def draw(x, points=((0, 0),)):
    drawn.append(x)
    ax = panels(height=2)
    ax.plot([0, x], [0, height / (x - 13)])
    ax.scatter(*zip(*points))
    ax.set(xlim=(0, 1000), ylim=(-1, 1))
"""


@pytest.fixture
def try_out(open_lesson, tmp_path):
    def try_out(call):
        path = tmp_path / f"{tmp_path.name}.ipynb"
        cells = [new_code_cell(SETUP), new_code_cell(call)]
        nbformat.write(new_notebook(cells=cells, metadata=METADATA), path)
        page = open_lesson(path, size=(1280, 1000))
        run_all(page)
        return page, page.locator(".explorer")

    return try_out


def in_kernel(page, code):
    return page.evaluate(
        """async (code) => {
            const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
            const run = kernel.requestExecute({ code, user_expressions: { n: "len(drawn)" } });
            return +(await run.done).content.user_expressions.n.data["text/plain"];
        }""",
        code,
    )


def test_a_fast_drag_ends_on_the_right_picture_with_no_backlog(try_out):
    page, explorer = try_out("explore(draw, x=range(100, 1000))")
    explorer.wait_for()
    assert in_kernel(page, "") == 1  # nothing is drawn ahead until the student comes near
    explorer.locator("input").evaluate(
        """(slider) => { for (let at = 1; at < 900; at++) {
            slider.value = at;
            slider.dispatchEvent(new Event("input"));
        } }"""
    )
    expect(explorer).to_have_attribute("data-shown", "[899]")
    expect(explorer.locator("output")).to_have_text("999")
    assert in_kernel(page, "") == 3

    box = explorer.locator("input").bounding_box()
    right, middle = box["x"] + box["width"], box["y"] + box["height"] / 2
    drag(page, (right - 5, middle), (box["x"] - 9, middle), steps=40)
    expect(explorer).to_have_attribute("data-shown", "[0]")


def test_an_error_is_shown_with_the_students_line_and_then_clears(try_out):
    _, explorer = try_out("explore(draw, x=[12, 13, 14])")
    explorer.locator("input").press("ArrowRight")
    expect(explorer.get_by_role("alert")).to_contain_text("ZeroDivisionError")
    expect(explorer.get_by_role("alert")).to_contain_text("height / (x - 13)")
    explorer.locator("input").press("ArrowRight")
    expect(explorer.get_by_role("alert")).to_be_hidden()


def test_play_pause_and_bounded_memory(try_out):
    page, explorer = try_out("explore(lambda x: panels(height=1).axis('off'), x=range(300))")
    page.evaluate("""() => {
        const [make, drop] = [URL.createObjectURL, URL.revokeObjectURL];
        window.alive = new Set();
        URL.createObjectURL = (blob) => { const url = make(blob); alive.add(url); return url; };
        URL.revokeObjectURL = (url) => { alive.delete(url); drop(url); };
    }""")
    explorer.get_by_role("button", name="Play x").press("Enter")
    expect(explorer).not_to_have_attribute("data-shown", "[0]")
    explorer.get_by_role("button", name="Pause x").press("Enter")
    paused = explorer.evaluate(POSITIONS)
    page.wait_for_timeout(400)
    assert explorer.evaluate(POSITIONS) == paused
    explorer.get_by_role("button", name="Play x").press("Enter")
    expect(explorer).to_have_attribute("data-shown", "[299]", timeout=4 * PATIENCE * 1000)
    expect(explorer.get_by_role("button", name="Play x")).to_be_visible()
    assert 200 < page.evaluate("alive.size") <= 240


def test_frames_follow_a_changed_algorithm(try_out):
    page, explorer = try_out("explore(draw, x=[14, 15])")
    explorer.locator("input").press("End")
    before = settle(explorer)
    old = explorer.locator("img").get_attribute("src")
    explorer.locator("input").blur()
    in_kernel(page, "height = -1")
    explorer.locator("input").focus()
    expect(explorer.locator("img")).not_to_have_attribute("src", old)
    assert settle(explorer) != before


def test_a_dragged_handle_reports_data_coordinates(try_out):
    page, explorer = try_out("explore(draw, x=[14], points=Handles([[250, 0], [750, 0.5]]))")
    expect(explorer.locator(".explorer-handle")).to_have_count(2)
    command(page, "notebook:enter-command-mode")
    boxes = [handle.bounding_box() for handle in explorer.locator(".explorer-handle").all()]
    drag(page, *[(b["x"] + b["width"] / 2, b["y"] + b["height"] / 2) for b in boxes], steps=10)
    page.wait_for_function(
        "(root) => JSON.parse(root.dataset.shown)[1][0][0] > 745", arg=explorer.element_handle()
    )
    dragged, other = json.loads(explorer.get_attribute("data-shown"))[1]
    assert dragged == pytest.approx(other, rel=0.04)
