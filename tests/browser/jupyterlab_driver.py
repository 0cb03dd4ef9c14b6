"""Drive the JupyterLab that the `course` command starts, from tests and benchmarks.

with chromium() as browser, running_course(scratch, "start") as lab:
    page = open_notebook(browser, lab, find_lesson("7"))
    run_all(page)
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qs, quote, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import sync_playwright

PATIENCE = 240  # seconds; it bounds a hang and is no measure of speed
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
ELSEWHERE = re.compile(r"^(https?|wss?)://(?!(127\.0\.0\.1|localhost)[:/])")


@dataclass
class Lab:
    """A running server. `url` is the address that the command printed."""

    folder: Path
    url: str
    outside_requests: list = field(default_factory=list)

    @property
    def origin(self):
        return f"http://{urlsplit(self.url).netloc}"

    @property
    def token(self):
        return parse_qs(urlsplit(self.url).query)["token"][0]

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.origin}/api/{path}", headers=headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    def shut_down_kernels(self):
        for session in self.api("sessions"):
            self.api(f"sessions/{session['id']}", "DELETE")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running_course(scratch, *arguments, python=sys.executable, env=None, folder_name="work"):
    """Run `course ARGUMENTS FOLDER` with all of Jupyter's own files kept under `scratch`."""
    config = scratch / "config" / "jupyter_server_config.json"
    config.parent.mkdir(parents=True, exist_ok=True)
    if not config.exists():
        options = {"open_browser": False, "expose_app_in_browser": True}
        config.write_text(json.dumps({"LabApp": options, "ServerApp": {"open_browser": False}}))
    isolated = {
        "JUPYTER_CONFIG_DIR": str(config.parent),
        "JUPYTER_DATA_DIR": str(scratch / "share"),
        "JUPYTER_RUNTIME_DIR": str(scratch / "runtime"),
        "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
        "JUPYTER_PORT": str(free_port()),  # servers that start together would race for 8888
        "IPYTHONDIR": str(scratch / "ipython"),
    }
    folder, log = scratch / folder_name, scratch / "course.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            [python, "-m", "course", *arguments, folder],
            cwd=scratch,
            env=os.environ | isolated | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        yield _when_serving(process, log, folder)
    finally:
        process.terminate()
        process.wait(PATIENCE)


def _when_serving(process, log, folder):
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        if address := re.search(r"^(http://\S+token=\w+)\s", log.read_text("latin-1"), re.M):
            lab = Lab(folder, address[1])
            try:
                lab.api("status")
                return lab
            except OSError:
                pass  # the address is printed just before the server listens
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text('latin-1')}")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        yield browser
        browser.close()


def new_page(browser, outside_requests, size=(1280, 720)):
    """A page that blocks every request leaving localhost and lists it in `outside_requests`."""

    def block(route):
        outside_requests.append(route.request.url)
        route.abort()

    context = browser.new_context(viewport={"width": size[0], "height": size[1]})
    context.set_default_timeout(PATIENCE * 1000)
    context.route(ELSEWHERE, block)
    page = context.new_page()
    page.on("websocket", lambda ws: ELSEWHERE.match(ws.url) and outside_requests.append(ws.url))
    return page


def open_notebook(browser, lab, notebook, size=(1280, 720)):
    """Copy `notebook`, stored outputs and all, beside the lessons and open it with a kernel."""
    copy = lab.folder / "notebooks" / notebook.name
    if notebook.resolve() != copy.resolve():
        shutil.copyfile(notebook, copy)
    page = new_page(browser, lab.outside_requests, size)
    page.goto(f"{lab.origin}/lab/tree/notebooks/{quote(copy.name)}?reset&token={lab.token}")
    wait_for_kernel(page)
    return page


def wait_for_kernel(page):
    page.wait_for_function(
        """() => {
            const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
            return kernel?.connectionStatus === "connected" && kernel.status === "idle";
        }""",
        polling=100,
    )


def command(page, name, **arguments):
    """Run a JupyterLab command, such as `docmanager:save`, and wait for it to end."""
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
        [name, arguments],
    )


def cell_errors(page):
    return page.evaluate(
        """() => jupyterapp.shell.currentWidget.model.toJSON().cells
            .flatMap((cell) => cell.outputs ?? [])
            .filter((output) => output.output_type === "error")
            .map((output) => `${output.ename}: ${output.evalue}`)"""
    )


def run_all(page):
    """Run All, wait for the last cell, and fail if a cell raised."""
    command(page, "notebook:run-all-cells")
    wait_for_kernel(page)
    if errors := cell_errors(page):
        raise AssertionError(f"Run All failed: {errors}")


def show_cell(page, index):
    """Scroll to a cell and return its locator. JupyterLab draws only the cells in view."""
    page.evaluate(
        "(index) => jupyterapp.shell.currentWidget.content.scrollToItem(index, 'center')", index
    )
    return page.locator(f'.jp-Notebook .jp-Cell[data-windowed-list-index="{index}"]')


def tagged_cells(page, tag):
    """The indexes of the cells with this tag."""
    return page.evaluate(
        """(tag) => jupyterapp.shell.currentWidget.model.toJSON().cells
            .flatMap((cell, index) => (cell.metadata.tags?.includes(tag) ? [index] : []))""",
        tag,
    )
