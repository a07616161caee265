"""`svmlib lab`: the book's notebooks in JupyterLab."""

from pathlib import Path

from svmlib.language import speaking
from svmlib.site.commands import environment
from svmlib.site.commands.folder import find_book, language_of
from svmlib.site.commands.serve import HOST, listen

# Its name puts it first in the list of files.
START_PAGE = "chapters/0-start-here.md"


def lab(folder: Path, port: int | None, browser: bool, allow_root: bool) -> int:
    book = find_book(folder)
    environment.require("jupyterlab")
    options = [
        f"--ServerApp.ip={HOST}",
        f"--ServerApp.root_dir={book}",
        f"--ServerApp.contents_manager_class={__package__}.lab_contents.BookContents",
        f"--LabApp.default_url=/lab/tree/{START_PAGE}",
    ]
    if port is not None:
        # JupyterLab would quietly move to another port.
        with speaking(language_of(book)), listen(port, book) as trial:
            options.append(f"--ServerApp.port={trial.server_address[1]}")
    if not browser:
        options.append("--no-browser")
    if allow_root:
        options.append("--allow-root")
    with environment.own_jupyter():
        from jupyterlab.labapp import LabApp  # Jupyter reads some variables on import.

        LabApp.launch_instance(options)
    return 0
