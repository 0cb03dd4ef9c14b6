"""Step through a deck with the arrow key, as a presenter does, and report what is wrong on it."""

import os
from contextlib import contextmanager
from pathlib import Path

from browser.jupyterlab_driver import cell_errors, new_page, running_course

SIZES = [(1280, 720), (1920, 1080)]
SHOWN = ".jp-Cell.jp-deck-mod-visible"

INSPECT = r"""async (shown) => {
    const cells = [...document.querySelectorAll(shown)];
    const inside = (selector) => cells.flatMap((cell) => [...cell.querySelectorAll(selector)]);
    await Promise.allSettled(inside("img").map((img) => img.decode()));
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    await document.fonts.ready;

    const faults = [];
    const report = (pixels, what) => pixels > 2 && faults.push(`${Math.ceil(pixels)} px ${what}`);
    const frame = document.querySelector(".jp-Deck .jp-Notebook").getBoundingClientRect();
    const [first, last] = [cells[0], cells.at(-1)].map((cell) => cell.getBoundingClientRect());
    const gap = parseFloat(getComputedStyle(cells.at(-1)).paddingBottom);
    report(last.bottom - gap - first.top - frame.height, "too tall");

    for (const x of [frame.left + 1, frame.right - 1]) {
        for (const y of [frame.top + 1, frame.bottom - 2]) {
            if (!document.elementFromPoint(x, y)?.closest(".jp-Deck")) faults.push("covered");
        }
    }

    const boxes = inside(":not(mjx-assistive-mml, mjx-assistive-mml *)") // those are never drawn
        .filter((box) => box.clientWidth > 1 && box.checkVisibility());
    const clips = (box, side) => getComputedStyle(box)[side] !== "visible";
    const wide = boxes.map((box) => Math.max(
        box.getBoundingClientRect().right - frame.right,
        clips(box, "overflowX") ? box.scrollWidth - box.clientWidth : 0));
    report(Math.max(...wide), "too wide");
    const cut = inside(".cm-scroller, .jp-Cell-outputArea");
    report(Math.max(...cut.map((box) => box.scrollHeight - box.clientHeight)), "cut off in a cell");

    for (const error of inside("mjx-merror, mjx-mtext[style*='red']")) {
        faults.push(`broken maths: ${error.dataset.mjxError ?? "an unknown command"}`);
    }
    const prose = inside(".jp-RenderedMarkdown").map((block) => {
        const copy = block.cloneNode(true);
        copy.querySelectorAll("code, mjx-container").forEach((part) => part.remove());
        return copy.textContent;
    });
    const tex = prose.join(" ").match(/\$[^\s\d].{0,30}|\\[a-zA-Z(\[].{0,30}/);
    if (tex) faults.push(`unrendered maths: ${tex[0]}`);
    if (inside("img").some((img) => !img.naturalWidth)) faults.push("a picture is missing");
    if (inside(".jp-RenderedMarkdown details:not([open])").length) faults.push("a folded answer");
    if (document.querySelector(".jp-Dialog, .Toastify__toast")) faults.push("a pop-up");

    const notebook = jupyterapp.shell.currentWidget.content;
    const widgets = notebook.widgets.filter((cell) => cells.includes(cell.node));
    const tagged = widgets.filter((cell) => cell.model.metadata.tags?.includes("explorer"));
    if (tagged.some((cell) => !cell.node.querySelector(".explorer"))) {
        faults.push("an explorer is not live");
    }
    return {
        faults,
        words: widgets[0].model.sharedModel.getSource().match(/[^#\s].{0,50}|$/)[0],
        first: notebook.widgets.indexOf(widgets[0]),
        count: cells.length,
        last: widgets.at(-1) === notebook.widgets.at(-1),
    };
}"""


@contextmanager
def presenting(browser, outside_requests, scratch, lesson, **options):
    """The page that `course present LESSON` opens, once the lesson has run."""
    with running_course(scratch, "present", str(lesson), **options) as lab:
        page = new_page(browser, outside_requests, SIZES[0])
        page.goto(lab.url)
        page.wait_for_selector(
            "body[data-lesson=ready], body[data-lesson=failed]", state="attached"
        )
        assert not cell_errors(page)
        yield page
        page.context.close()


def look(page):
    """The slide on show. Maths and widgets arrive late, so a fault must outlast a few looks."""
    for _ in range(4):
        slide = page.evaluate(INSPECT, SHOWN)
        if not slide["faults"]:
            break
        page.wait_for_timeout(250)
    return slide


def faults_of_deck(page, name):
    """One line for each faulty slide at each size. SLIDE_SHOTS names a folder for screenshots."""
    faults, title = {}, look(page)["first"]
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(i) => jupyterapp.shell.currentWidget.content.activeCellIndex = i", title)
        seen, starts = set(), {}
        while True:
            slide = look(page)
            step = slide["first"], slide["count"]
            assert step not in seen, f"The arrow key did nothing after {slide['words']!r}"
            seen.add(step)
            number = starts.setdefault(slide["first"], len(starts) + 1)
            if slide["faults"]:
                where = f"{width}x{height}, slide {number}, {slide['words']!r}"
                faults[where] = ", ".join(slide["faults"])
            if slide["last"]:
                break
            if shots := os.environ.get("SLIDE_SHOTS"):  # the last step of a slide stays
                page.screenshot(path=Path(shots, f"{name}_{height}_{number:02}.png"))
            page.keyboard.press("ArrowRight")
    return [f"{where}: {fault}" for where, fault in faults.items()]
