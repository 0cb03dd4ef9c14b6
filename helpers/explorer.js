// Shows the frames that Python draws. One request is out at a time, so a drag builds no backlog;
// while the student is on the explorer, spare time goes to the frames nearest the current one.
const MOST_FRAMES = 240;
const PLAY_MS = { whole: 8000, slowest: 700, fastest: 60 };

function add(parent, tag, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function addMenu(row, control, move) {
  const label = add(row, "label");
  add(label, "span", { textContent: control.label });
  const menu = add(label, "select", { ariaLabel: control.label });
  for (const text of control.texts) add(menu, "option", { textContent: text });
  menu.selectedIndex = control.start;
  menu.onchange = () => move(menu.selectedIndex);
}

function addSlider(row, control, move, view) {
  const last = control.texts.length - 1;
  const label = add(row, "label");
  add(label, "span", { textContent: control.label });
  const slider = add(label, "input", { type: "range", max: last, ariaLabel: control.label });
  const readout = add(label, "output");
  readout.style.minWidth = `${Math.max(...control.texts.map((text) => text.length))}ch`;
  const place = (index) => {
    slider.value = index;
    slider.ariaValueText = readout.textContent = control.texts[index];
    return index;
  };
  place(control.start);

  const button = add(label.parentNode, "button");
  let timer;
  const setPlaying = (playing) => {
    clearInterval(timer);
    const pause = clamp(PLAY_MS.whole / last, PLAY_MS.fastest, PLAY_MS.slowest);
    timer = playing ? setInterval(advance, pause) : undefined;
    button.textContent = playing ? "Pause" : "Play";
    button.ariaLabel = `${button.textContent} ${control.label}`;
  };
  const advance = () => {
    if (slider.valueAsNumber === last || !slider.isConnected) setPlaying(false);
    else if (view.upToDate()) move(place(slider.valueAsNumber + 1));
  };
  setPlaying(false);
  button.onclick = () => {
    if (!timer && slider.valueAsNumber === last) move(place(0));
    setPlaying(!timer);
  };
  slider.oninput = () => {
    setPlaying(false);
    move(place(slider.valueAsNumber));
  };
}

function addHandles(row, control, move, { stage, spec }) {
  const [left, bottom, width, height] = spec.panel;
  const points = structuredClone(control.start);
  const readout = add(row, "output");
  points.forEach((point, index) => {
    const handle = add(stage, "button", { className: "explorer-handle" });
    // `shares` is the point's place across and up the panel, from 0 to 1.
    let shares = spec.limits.map(([low, high], axis) => (point[axis] - low) / (high - low));
    const place = () => {
      handle.style.left = `${100 * (left + shares[0] * width)}%`;
      handle.style.top = `${100 * (1 - bottom - shares[1] * height)}%`;
      const texts = points.map((xy) => `(${xy.map((value) => +value.toPrecision(2)).join(", ")})`);
      readout.textContent = `${control.label}: ${texts.join(" ")}`;
      handle.ariaLabel = `${control.label} ${index + 1} at ${texts[index]}; arrow keys move it`;
    };
    const moveTo = (...wanted) => {
      shares = wanted.map((share) => clamp(share, 0, 1));
      points[index] = spec.limits.map(([low, high], axis) => low + shares[axis] * (high - low));
      place();
      move(structuredClone(points));
    };
    place();
    handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
    handle.onpointermove = (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const box = stage.getBoundingClientRect();
      const across = (event.clientX - box.left) / box.width;
      const up = (box.bottom - event.clientY) / box.height;
      moveTo((across - left) / width, (up - bottom) / height);
    };
    handle.onkeydown = (event) => {
      const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
      if (!step[event.key]) return;
      event.preventDefault();
      moveTo(...shares.map((share, axis) => share + step[event.key][axis] / 25));
    };
  });
}

// The states that differ from `state` in one slider or menu, nearest first.
function* nearby(state, controls, leading) {
  const order = [leading, ...[...controls.keys()].filter((index) => index !== leading)];
  const reach = MOST_FRAMES / (4 * controls.length);
  for (let distance = 1; distance <= reach; distance++) {
    for (const index of order.filter((index) => controls[index].texts)) {
      for (const position of [state[index] + distance, state[index] - distance]) {
        if (position in controls[index].texts) yield state.with(index, position);
      }
    }
  }
}

// `fetchFrame(state)` resolves to {url} or {error}, with a `version` that changes whenever
// earlier frames may be out of date. For a null state it resolves to the version alone.
function mount(el, spec, fetchFrame) {
  const root = add(el, "div", { className: "explorer" });
  const row = add(root, "div", { className: "explorer-controls" });
  const stage = add(root, "div", { className: "explorer-stage", innerHTML: spec.picture });
  const problem = add(root, "pre", { className: "explorer-error", role: "alert", hidden: true });
  const picture = stage.firstChild;
  picture.draggable = false;

  const frames = new Map();
  const key = JSON.stringify;
  let state = spec.controls.map((control) => control.start);
  let [leading, fetching, checkVersion, version] = [0, false, false, undefined];
  root.dataset.shown = key(state);

  const forget = (name) => {
    URL.revokeObjectURL(frames.get(name).url);
    frames.delete(name);
  };
  const present = (name) => {
    const frame = frames.get(name);
    frames.delete(name);
    frames.set(name, frame); // a Map keeps order, so the least recently shown frame comes first
    if (frame.url) picture.src = frame.url;
    problem.textContent = frame.error ?? "";
    problem.hidden = !frame.error;
    root.dataset.shown = name;
  };
  const upToDate = () => root.dataset.shown === key(state);
  const nextMissing = () => {
    if (checkVersion) return null;
    if (!frames.has(key(state))) return state;
    if (!root.matches(":hover, :focus-within")) return undefined;
    for (const other of nearby(state, spec.controls, leading)) {
      if (!frames.has(key(other))) return other;
    }
  };

  async function fetchMissing() {
    if (fetching) return;
    fetching = true;
    for (let wanted; (wanted = nextMissing()) !== undefined; ) {
      checkVersion = false;
      const awaited = wanted === state;
      const frame = await fetchFrame(wanted);
      if (frame.version !== version) [...frames.keys()].forEach(forget);
      version = frame.version;
      if (!wanted) continue;
      frames.set(key(wanted), frame);
      if (frames.size > MOST_FRAMES) forget(frames.keys().next().value);
      // During a drag, a frame that is just behind the pointer is better than an older one.
      if (key(wanted) === key(state) || (awaited && !upToDate())) present(key(wanted));
    }
    fetching = false;
  }

  spec.controls.forEach((control, index) => {
    const move = (position) => {
      [state, leading] = [state.with(index, position), index];
      if (frames.has(key(state))) present(key(state));
      fetchMissing();
    };
    const build = { menu: addMenu, slider: addSlider, handles: addHandles }[control.kind];
    build(add(row, "div"), control, move, { stage, spec, upToDate });
  });
  for (const input of root.querySelectorAll("input, select, button")) {
    input.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrow keys
  }
  root.onkeydown = (event) => {
    if (event.key === "Escape") root.closest(".jp-Cell")?.focus();
  };
  for (const arrival of ["pointerenter", "focusin"]) {
    root.addEventListener(arrival, () => {
      checkVersion = frames.size > 0;
      fetchMissing();
    });
  }
  return () => [...frames.keys()].forEach(forget);
}

function render({ model, el }) {
  const view = Math.random(); // one explorer can be on screen twice
  let deliver;
  model.on("msg:custom", (reply, [png] = []) => {
    if (reply.view !== view) return;
    const url = png && URL.createObjectURL(new Blob([png], { type: "image/png" }));
    deliver({ url, error: reply.error, version: reply.cells_run });
  });
  const fetchFrame = (state) =>
    new Promise((resolve) => {
      deliver = resolve;
      model.send({ state, view });
    });
  return mount(el, model.get("spec"), fetchFrame);
}

export default { render };
