"""A chapter's pictures. Notebooks store text only, so a copy is run in a scratch folder.

`python -m svmlib.site.commands.pictures CHAPTER TARGET LANGUAGE` does that. It writes TARGET's
draft after each cell, so that a slow chapter can open with its first pictures, and TARGET itself at
the end.
"""

import hashlib
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat

import svmlib
from svmlib.data.sets.downloads import cache_folder
from svmlib.language import ENGLISH, catalogues
from svmlib.site.translation.layout import folder_of

Outputs = list[dict[str, Any]]
# A widget's view needs the kernel that made it. Its still picture does not.
WIDGET = "application/vnd.jupyter.widget-view+json"


def lacks_pictures(cell: Any) -> bool:
    """Whether the cell shows a stand-in, such as ``<Figure size 400x400 with 1 Axes>``."""
    shown = [output.get("data", {}) for output in cell.get("outputs", ())]
    return any(set(data) == {"text/plain"} and data["text/plain"][:1] == "<" for data in shown)


def kept_at(chapter: Path, language: str = ENGLISH) -> Path:
    """Where the pictures that today's svmlib draws for this chapter are kept."""
    digest = hashlib.sha256()
    package = Path(svmlib.__path__[0])
    words = (catalogues.FOLDER / language).rglob("*.po")
    for path in [chapter, *sorted([*package.rglob("*.py"), *package.rglob("*.json"), *words])]:
        digest.update(path.read_bytes())
    folder = cache_folder() / "pictures" / folder_of(language)
    return folder / f"{chapter.stem}.{digest.hexdigest()[:12]}.json"


def drawn_so_far(target: Path) -> dict[int, Outputs]:
    """The outputs of each cell that has pictures, by the cell's place in the chapter."""
    for path in (target, target.with_suffix(".draft")):
        if path.exists():
            return {int(k): outputs for k, outputs in json.loads(path.read_bytes()).items()}
    return {}


def draw(chapter: Path, target: Path, language: str = ENGLISH) -> None:
    from nbclient import NotebookClient

    notebook = nbformat.read(chapter, 4)
    wanted = [k for k, cell in enumerate(notebook.cells) if lacks_pictures(cell)]
    del notebook.cells[max(wanted, default=-1) + 1 :]
    target.parent.mkdir(parents=True, exist_ok=True)
    for outdated in target.parent.glob(f"{chapter.stem}.*"):
        outdated.unlink(missing_ok=True)
    drawn: dict[int, Outputs] = {}

    def save(path: Path) -> None:
        # The server may read it at any moment, so it must never be half written.
        target.with_suffix(".part").write_text(json.dumps(drawn), encoding="utf-8")
        target.with_suffix(".part").replace(path)

    def keep(cell: Any, cell_index: int, execute_reply: dict[str, Any]) -> None:
        if cell_index in wanted and execute_reply["content"]["status"] == "ok":
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET, None)
            drawn[cell_index] = cell.outputs
            save(target.with_suffix(".draft"))

    for first in [cell for cell in notebook.cells if cell.cell_type == "code"][:1]:
        first.source = f"import svmlib\nsvmlib.use_language({language!r})\n{first.source}"
    with tempfile.TemporaryDirectory(prefix="svmlib", ignore_cleanup_errors=True) as scratch:
        NotebookClient(notebook, on_cell_executed=keep).execute(cwd=scratch)
    save(target)


if __name__ == "__main__":
    draw(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
