// Figures on the website: stored frames at once, and Python's frames as soon as it has started.
// This is a classic script because a page opened from a file may not fetch modules. The build
// puts the text of the figures' module above it, as SVM_FIGURE_MODULE, and language.mjs.

(async () => {
  const PYTHON_PATIENCE_MS = 600;
  const BAD_LINK = tr("The link's settings were not valid, so these are the defaults.");
  const HOLDS_FILE = tr(
    "Before you share it: it holds data from your file. Anyone who has the link can read the " +
      "values of the points shown, and the names of their columns and classes.",
  );
  const WITHOUT_PYTHON = {
    none: {
      loading: tr("Loading Python for finer steps…"),
      stored: tr("The controls show stored frames; other values need it."),
      bare: tr("The controls need it."),
    },
    dragging: {
      loading: tr("Loading Python for finer steps and dragging…"),
      stored: tr("The controls show stored frames; other values and dragging need it."),
      bare: tr("The controls and dragging need it."),
    },
    editing: {
      loading: tr("Loading Python for finer steps and editing…"),
      stored: tr("The controls show stored frames; other values and editing need it."),
      bare: tr("The controls and editing need it."),
    },
  };
  const here = document.currentScript.src;
  const source = new Blob([SVM_FIGURE_MODULE], { type: "text/javascript" });
  const { Figure, nearestStep, sliderTakes, splitWords, wordsProblem } = await import(
    URL.createObjectURL(source)
  );

  /** The stored frame nearest to a state. frames.py describes the layout. */
  function storedFrame({ stops, pieces, frames }, start, state) {
    const drawn = { ...start };
    let position = 0;
    for (const [name, values] of Object.entries(stops)) {
      const exact = values.indexOf(state[name]);
      const index = exact >= 0 ? exact : nearestStep(values, state[name]);
      drawn[name] = values[index];
      position = position * values.length + index;
    }
    const [labels, panels, readout, ends = {}] = JSON.parse(pieces[frames[position]]);
    for (const [name, end] of Object.entries(ends)) drawn[name] = Math.min(drawn[name], end);
    return {
      state: drawn,
      labels,
      ends,
      panels: panels.map((layers) => layers.map((index) => pieces[index])),
      readout: pieces[readout],
    };
  }

  function allowed(control, value, start) {
    const within = (x, low, high) => typeof x === "number" && x >= low && x <= Number(high);
    if (control.kind === "given") return false;
    if (control.kind === "file") return typeof value === "object"; // Python checks the rest.
    if (control.kind === "choice") return control.options.includes(value);
    if (control.kind === "slider") return sliderTakes(control, value);
    if (control.kind === "words") {
      return same(value, splitWords(value.join(" "))) && !wordsProblem(control, value);
    }
    const [left, right, bottom, top] = control.view;
    const count = control.editable ? value.length <= control.most : value.length === start.length;
    const fits = ([x, y, label, ...rest], k) =>
      within(x, left, right) && within(y, bottom, top) && !rest.length &&
      (control.editable ? control.classes.includes(label) : label === start[k][2]);
    return count && value.every(fits);
  }

  /** The changes in the page's address: undefined if there are none, null if they are no good. */
  function linkedState({ root, controls, start }) {
    const prefix = `#${root.id}=`;
    if (!location.hash.startsWith(prefix)) return undefined;
    root.scrollIntoView({ behavior: "instant" });
    window.MathJax?.startup?.promise?.then(() => root.scrollIntoView({ behavior: "instant" }));
    try {
      const changes = JSON.parse(decodeURIComponent(location.hash.slice(prefix.length)));
      const good = ([name, value]) =>
        allowed(controls.find((control) => control.name === name), value, start[name]);
      const valid = changes.constructor === Object && Object.entries(changes).every(good);
      return valid ? changes : null;
    } catch {
      return null;
    }
  }

  const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

  /** The fragment that opens the figure as it is now. */
  function link(figure) {
    const state = { ...figure.state, ...figure.wished };
    const changed = Object.entries(state).filter(([k, v]) => !same(v, figure.start[k]));
    const holdsFile = figure.controls.some(({ kind, name }) => kind === "file" && state[name]);
    // Browsers never send the fragment to the server, and the state may hold the reader's data.
    const text = encodeURIComponent(JSON.stringify(Object.fromEntries(changed)));
    return { hash: `#${figure.root.id}=${text}`, isChanged: changed.length > 0, holdsFile };
  }

  async function copyLink(figure) {
    const { hash, holdsFile } = link(figure);
    const contents = holdsFile ? HOLDS_FILE : tr("It opens this figure as it is now.");
    const address = new URL(hash, location.href);
    history.replaceState(null, "", address);
    try {
      await navigator.clipboard.writeText(address.href);
      figure.say(joined(tr("Link copied."), contents), holdsFile);
    } catch {
      figure.say(joined(tr("The address bar now holds a link."), contents), holdsFile);
    }
  }

  async function startPython() {
    if (location.protocol === "file:") {
      throw new Error(tr("the page was opened from a file; serve its folder over HTTP instead"));
    }
    const { python } = await import(new URL("python.mjs", here));
    await python.start();
    return python;
  }

  async function run(root, starting) {
    const figure = new Figure(root);
    const stored = window.svmFrames?.[root.dataset.frames];
    const fromStore = stored && (async (state) => storedFrame(stored, figure.start, state));
    const extra = figure.points.hint ? "dragging" : figure.words.length ? "editing" : "none";
    let waiting = WITHOUT_PYTHON[extra].loading;
    let notice = "";
    const report = () => {
      const exact = same({ ...figure.state, ...figure.wished }, figure.state);
      figure.say(joined(notice, exact ? "" : tr("This is the nearest stored frame."), waiting));
    };
    const fail = (error) => {
      figure.connect("failed", fromStore, stored?.stops);
      const left = WITHOUT_PYTHON[extra][stored ? "stored" : "bare"];
      waiting = joined(tr("Python could not start ({cause}).", { cause: error.message }), left);
      report();
    };
    root.svmLink = () => link(figure);
    figure.addButton(tr("Copy link"), () => copyLink(figure));
    figure.connect("static", fromStore, stored?.stops);

    root.addEventListener("wish", report);
    root.addEventListener("reset", () => {
      const linked = location.hash.startsWith(`#${root.id}=`);
      if (linked) history.replaceState(null, "", location.pathname + location.search);
      notice = "";
      if (root.dataset.state !== "live") report();
    });

    const linked = linkedState(figure);
    if (linked === null) notice = BAD_LINK;
    if (linked) await figure.wish(linked);
    else report();

    try {
      const python = await starting;
      const draw = (state) =>
        python.call("svmlib.figures.drawing.markup:draw", { scene: root.dataset.svmFigure, state });
      const ready = () => figure.say(joined(notice, tr("Live."), figure.hint));
      const fromPython = async (state) => {
        const slow = setTimeout(() => figure.say(tr("Python is busy…")), PYTHON_PATIENCE_MS);
        try {
          const frame = await draw(state);
          ready();
          return frame;
        } catch (error) {
          if (error.name !== "StartError" || !fromStore) throw error;
          fail(error);
          return fromStore(state);
        } finally {
          clearTimeout(slow);
        }
      };
      // The first call imports the scenes, so it is made while stored frames still answer.
      const wanted = () => ({ ...figure.state, ...figure.wished });
      let asked = wanted();
      const first = await draw(asked).catch((error) => {
        if (!linked || error.name === "StartError") throw error;
        notice = BAD_LINK;
        figure.wished = {};
        asked = figure.state;
        return draw(figure.start);
      });
      figure.readFile = (request) => python.call("svmlib.figures.scenes.upload:read", request);
      figure.connect("live", fromPython);
      if (same(asked, wanted())) figure.show(first);
      else await figure.change(wanted());
      figure.wished = {};
      ready();
      notice = "";
    } catch (error) {
      fail(error);
    }
  }

  // A link pasted over this page's own address changes only the fragment.
  addEventListener("hashchange", () => /^#figure-[\w-]+=/.test(location.hash) && location.reload());

  const starting = startPython();
  starting.catch(() => {}); // Each figure reports the failure itself.
  for (const root of document.querySelectorAll("[data-svm-figure]")) run(root, starting);
})();
