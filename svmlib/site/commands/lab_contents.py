"""The book's folder as JupyterLab sees it: with a start page, and chapters with their pictures.

Both are added on the way to the browser. Nothing here writes to the folder.
"""

import asyncio
import atexit
import posixpath
import re
import subprocess
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote

import nbformat
import traitlets
import yaml
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager

from svmlib.language import speaking, tr, translatable
from svmlib.site.commands import pictures
from svmlib.site.commands.folder import installed_book, language_of
from svmlib.site.commands.lab import START_PAGE
from svmlib.site.translation.anchors import ANCHOR

NOT_DRAWN = translatable("This picture is not drawn yet. Run the cells down to this one to see it.")
OPENED = datetime.now(UTC)
INTRODUCTION = translatable("""\
# Start here

These are the pages of the book, in reading order. The first time that you open a chapter, it
takes some seconds to draw its pictures. To move its figures and answer its exercises, choose
**Run ▸ Run All Cells**. Your files change only when you edit, run or save them.""")


class BookContents(AsyncLargeFileManager):
    patience = traitlets.Float(20, config=True, help="Seconds that a chapter waits for pictures.")

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._drawing: dict[Path, subprocess.Popen] = {}

    async def get(self, path: str, content: bool = True, *more: Any, **options: Any) -> Any:
        path = path.strip("/")
        has_own_start = Path(self.root_dir, START_PAGE).exists()
        if path == START_PAGE and not has_own_start:
            return self._start_page(content)
        model = await super().get(path, content, *more, **options)
        if content and path == posixpath.dirname(START_PAGE) and not has_own_start:
            model["content"].append(self._start_page(content=False))
        if content and model["type"] == "notebook":
            await self._add_pictures(model["content"], installed_book() / path)
        return model

    def _start_page(self, content: bool) -> dict[str, Any]:
        return {
            "name": posixpath.basename(START_PAGE),
            "path": START_PAGE,
            "type": "file",
            "writable": False,
            "mimetype": "text/markdown",
            "format": "text" if content else None,
            "content": start_page(Path(self.root_dir)) if content else None,
            **dict.fromkeys(("created", "last_modified"), OPENED),
            **{"size": None, "hash": "0", "hash_algorithm": self.hash_algorithm},
        }

    async def _add_pictures(self, notebook: Any, chapter: Path) -> None:
        """Only a cell whose code and outputs are still the book's own gets the book's pictures."""
        if chapter.parent != installed_book() / "chapters" or not chapter.is_file():
            return
        originals = nbformat.read(chapter, 4).cells
        untouched = [
            (k, cell)
            for k, original in enumerate(originals)
            for cell in notebook.cells
            if cell.cell_type == original.cell_type == "code"
            and (cell.source, cell.outputs) == (original.source, original.outputs)
        ]
        waiting = [(k, cell) for k, cell in untouched if pictures.lacks_pictures(cell)]
        if not waiting:
            return
        language = language_of(Path(self.root_dir))
        drawn = await self._pictures_of(chapter, language)
        with speaking(language):
            notice = nbformat.v4.new_output("display_data", {"text/plain": tr(NOT_DRAWN)})
        for k, cell in waiting:
            printed = [output for output in cell.outputs if output.output_type == "stream"]
            cell.outputs = nbformat.from_dict(drawn.get(k, [*printed, notice]))
        for _, cell in untouched:
            cell.metadata.trusted = True  # Otherwise JupyterLab shows no SVG.

    async def _pictures_of(self, chapter: Path, language: str) -> dict[int, pictures.Outputs]:
        target = pictures.kept_at(chapter, language)
        earlier = self._drawing.get(target)
        if not target.exists() and (earlier is None or earlier.poll() is not None):
            # A process of its own, since nbclient would take over the server's Ctrl-C.
            command = [sys.executable, "-P", "-m", pictures.__name__]
            command += [str(chapter), str(target), language]
            process = self._drawing[target] = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            atexit.register(process.terminate)
            deadline = time.monotonic() + self.patience
            while process.poll() is None and time.monotonic() < deadline:
                await asyncio.sleep(0.1)
            if not target.exists():
                self.log.warning(f"{chapter.name} lacks some pictures. Run its cells to draw them.")
        return pictures.drawn_so_far(target)


def start_page(book: Path) -> str:
    """The pages that the book's _toc.yml lists, as Markdown."""
    contents = yaml.safe_load((book / "_toc.yml").read_bytes())
    with speaking(language_of(book)):
        lines = [tr(INTRODUCTION) + "\n", *_link(book, contents["root"])]
    for part in contents.get("parts", [contents]):
        if "caption" in part:
            lines.append(f"\n## {part['caption']}\n")
        for chapter in part.get("chapters", ()):
            lines += _link(book, chapter.get("file", ""))
    return "\n".join(lines) + "\n"


def _link(book: Path, page: str) -> list[str]:
    for name in (f"{page}.ipynb", f"{page}.md", page):
        if (book / name).is_file():
            address = quote(posixpath.relpath(name, posixpath.dirname(START_PAGE)))
            return [f"- [{_title(book / name)}]({address})"]
    return []


def _title(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8")
        if path.suffix == ".ipynb":
            cells = nbformat.reads(text, 4).cells
            text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    except ValueError:  # One damaged file must not take the start page with it.
        text = ""
    found = re.search(r"(?m)^# +(.+)", text)
    return ANCHOR.sub("", found[1]) if found else path.name
