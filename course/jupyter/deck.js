// Starts the slide show as soon as the lesson is open, then runs the lesson behind the title slide.
const STEPS = { ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1 };
const CLICKER_STEPS = { PageDown: 1, PageUp: -1 };
const TAKES_KEYS = ".explorer, .cm-editor, .jp-Dialog, input, select, textarea";

async function until(look) {
  while (!look()) await new Promise((resolve) => setTimeout(resolve, 50));
  return look();
}

// The slides are laid out for 1280 by 720 and scaled to the window.
function scale() {
  document.body.style.setProperty("--scale", Math.min(innerWidth / 1280, innerHeight / 720));
}

// A figure always gets half the height, and grows into any room that its slide leaves.
function enlargeFigures(notebook) {
  const figures = notebook.node.querySelectorAll(".jp-deck-mod-visible .jp-OutputArea img");
  for (let height = 600; height >= 360; height -= 20) {
    for (const figure of figures) figure.style.maxHeight = `${height}px`;
    if (notebook.viewportNode.offsetHeight <= notebook.node.offsetHeight) break;
  }
}

// The deck's own keys stop working once the cell with the focus is hidden, so listen on the window.
function bindKeys({ commands, shell }) {
  const step = async (event) => {
    if (!document.body.dataset.jpDeckMode || event.ctrlKey || event.metaKey || event.altKey) return;
    const way = CLICKER_STEPS[event.key] ?? (!event.target.closest(TAKES_KEYS) && STEPS[event.key]);
    if (!way) return;
    event.preventDefault();
    event.stopPropagation();
    event.target.blur();
    await commands.execute(way < 0 || event.shiftKey ? "deck:back" : "deck:forward");
    shell.currentWidget.content.activate();
  };
  addEventListener("keydown", step, { capture: true });
  // Running a slide's last cell must not leave the slide before anyone has seen the result.
  const selector = "#main .jp-Deck .jp-Notebook :focus";
  commands.addKeyBinding({ command: "notebook:run-cell", keys: ["Shift Enter"], selector });
}

// Unlike Run All, this clears one output at a time and leaves the current slide where it is.
async function runQuietly(panel) {
  for (const cell of [...panel.content.widgets]) {
    if (cell.model?.type !== "code") continue;
    const code = cell.model.sharedModel.getSource();
    const future = panel.sessionContext.session.kernel.requestExecute({ code }, false);
    cell.model.trusted = true;
    cell.outputArea.future = future;
    const { content } = await future.done;
    cell.model.executionCount = content.execution_count;
    if (content.status !== "ok") return "failed";
  }
  return "ready";
}

scale();
addEventListener("resize", scale);
const app = await until(() => window.jupyterapp);
await app.restored;
const panel = await until(() => app.shell.currentWidget?.sessionContext && app.shell.currentWidget);
await panel.context.ready;
await panel.revealed;
bindKeys(app);
await app.commands.execute("deck:start");
panel.content.activate();
const refit = () => requestAnimationFrame(() => enlargeFigures(panel.content));
new ResizeObserver(refit).observe(panel.content.viewportNode);
panel.content.activeCellChanged.connect(refit);
document.body.dataset.lesson = "running";
await until(() => panel.sessionContext.session?.kernel?.status === "idle");
document.body.dataset.lesson = await runQuietly(panel);
