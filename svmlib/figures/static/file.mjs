/** The playground's file picker. The bytes go to the figure's own Python and nowhere else. */
class FileLoader {
  #file = null;
  #latest = 0;
  #shown = null; // The file in the picture, and the reply that drew it.

  constructor(figure) {
    this.figure = figure;
    const [picker, clear] = figure.all(".svm-file :is(input, button)");
    this.message = figure.root.querySelector(".svm-file p");
    this.columns = figure.root.querySelector(".svm-columns");
    this.selects = figure.all(".svm-columns select");
    picker.addEventListener("change", async () => {
      if (picker.files.length) await this.#open(picker.files[0], Number(picker.dataset.limit));
      picker.value = ""; // So that the same file can be picked again once it is mended.
    });
    clear.addEventListener("click", () => {
      figure.change({ points: [], source: null });
      figure.root.querySelector('button[name="tool"][value="1"]').dispatchEvent(
        new MouseEvent("click", { detail: 1 }),
      );
    });
    for (const select of this.selects) {
      select.addEventListener("change", () =>
        this.#load(Object.fromEntries(this.selects.map(({ name, value }) => [name, value]))),
      );
    }
  }

  /** After a reset or a clearing, the choice of columns no longer describes the picture. */
  refresh() {
    const showsFile = this.figure.state.source !== null;
    if (this.showedFile && !showsFile) {
      this.columns.hidden = true;
      this.message.textContent = "";
      this.#shown = null;
    }
    this.showedFile = showsFile;
  }

  async #open(file, limit) {
    const ticket = ++this.#latest;
    if (file.size > limit) {
      this.#refuse(
        this.figure.tr(
          "{name} is over the playground's limit of {limit} MB. " +
            "Save fewer rows or columns, or use the notebook.",
          { name: file.name, limit: limit / 1e6 },
        ),
      );
      return;
    }
    this.columns.hidden = true;
    const reader = new FileReader();
    await new Promise((done) => {
      reader.onloadend = done;
      reader.readAsDataURL(file);
    });
    if (ticket !== this.#latest) return;
    if (reader.error) {
      const values = { name: file.name, cause: reader.error.message };
      this.#refuse(this.figure.tr("{name} could not be opened: {cause}", values));
      return;
    }
    this.#file = { name: file.name, base64: reader.result.split("base64,")[1] ?? "" };
    await this.#load({});
  }

  async #load(chosen) {
    const ticket = ++this.#latest;
    this.message.textContent = this.figure.tr("Reading {name}…", { name: this.#file.name });
    const reply = await this.figure
      .readFile({ ...this.#file, chosen })
      .catch((error) => ({
        message: this.figure.tr("The file could not be read: {cause}", { cause: error.message }),
      }));
    if (ticket !== this.#latest) return;
    if (reply.state) {
      this.#shown = { file: this.#file, reply };
      this.message.textContent = reply.message;
      this.#offer(reply);
      this.figure.change(reply.state);
    } else if (Object.keys(reply.options ?? {}).length) {
      this.#explain(reply.message);
      this.#offer(reply);
    } else {
      this.#refuse(reply.message);
    }
  }

  /** No choice can help this file, so the menus go back to the one in the picture. */
  #refuse(message) {
    this.#explain(message);
    this.#file = this.#shown?.file ?? null;
    this.#offer(this.#shown?.reply ?? { options: {} });
  }

  #explain(message) {
    const { file, reply } = this.#shown ?? {};
    const [across, up] = reply?.state.source.axes ?? [];
    const values = { message, across, up, name: file?.name };
    this.message.textContent = file
      ? this.figure.tr("{message} The figure still shows {across} and {up} from {name}.", values)
      : this.figure.tr("{message} The figure has not changed.", values);
  }

  #offer({ options, chosen }) {
    this.columns.hidden = !Object.keys(options).length;
    for (const select of this.selects) {
      const texts = options[select.name] ?? [];
      select.replaceChildren(...texts.map((text) => new Option(text, text)));
      select.value = chosen?.[select.name] ?? "";
      select.closest("label").style.display = texts.length ? "" : "none";
    }
  }
}
