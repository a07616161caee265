"""A folder that holds the book: writing one out, and recognising one."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import svmlib.exercises
from svmlib.language import ENGLISH, LANGUAGES, current_language, speaking, tr
from svmlib.site.errors import BookError

# What a translated folder's _config.yml and notebooks say of themselves.
WRITTEN_IN = re.compile(r"(?m)^ +svm_written_in: *[\"']?(\w+)")
LANGUAGE_CELL = re.compile(r'"svmlib": \{\s*"language": "(\w+)"')


def init(folder: Path, language: str | None = None) -> int:
    held = _language_held(folder)
    with speaking(language := language or held or ENGLISH):
        if folder.exists() and not folder.is_dir():
            raise BookError(
                tr("{path} is a file. Name a folder to write the book in.", path=folder)
            )
        if held not in (None, language):
            problem = tr(
                "{folder} already holds the book in {held}, and nothing was written. "
                "Name another folder for the book in {asked}."
            )
            raise BookError(
                problem.format(folder=folder, held=name_of(held), asked=name_of(language))
            )
        files = _book_files() | _exercise_files() | {Path("exercises/README.md"): _exercises_note()}
        written = sum(_write_if_absent(folder / name, content) for name, content in files.items())
        wrote = tr("Wrote {written} of the book's {all} files to {folder}.")
        print(wrote.format(written=written, all=len(files), folder=folder))
        if written < len(files):
            print(tr("The others were already there, and are left as they were."))
        print(tr("Open the notebooks:  svmlib lab {folder}", folder=quoted(folder)))
        print(tr("Read the website:    svmlib serve {folder}", folder=quoted(folder)))
    return 0


def find_book(folder: Path) -> Path:
    if not all((folder / name).is_file() for name in ("_config.yml", "_toc.yml")):
        problem = tr(
            "There is no book in {folder}. Name the folder that has _config.yml and "
            "_toc.yml, or write one with: svmlib init DIR"
        )
        raise BookError(problem.format(folder=folder.resolve()))
    return folder.resolve()


def language_of(book: Path) -> str:
    """The language in which the book's chapters are written."""
    return _language_in(book / "_config.yml", WRITTEN_IN)


def name_of(language: str) -> str:
    return {ENGLISH: tr("English"), "zh": tr("Chinese")}[language]


def _language_held(folder: Path) -> str | None:
    if (folder / "_config.yml").is_file():
        return language_of(folder)
    ours = (folder / "chapters" / path.name for path in installed_book().glob("chapters/*.ipynb"))
    held = {_language_in(path, LANGUAGE_CELL) for path in ours if path.is_file()}
    return min(held - {ENGLISH} or held, default=None)  # A page with no code names no language.


def _language_in(path: Path, mark: re.Pattern[str]) -> str:
    found = path.is_file() and mark.search(path.read_text(encoding="utf-8", errors="replace"))
    return found[1] if found and found[1] in LANGUAGES else ENGLISH


def has_other_exercises(book: Path) -> bool:
    """Whether the book's copies differ from the exercises that are installed, and so are used."""
    return any(
        (book / name).is_file() and (book / name).read_bytes().splitlines() != content.splitlines()
        for name, content in _exercise_files().items()
    )


def quoted(path: Path) -> str:
    """The path as it should be typed in this system's shell."""
    text = str(path)
    return subprocess.list2cmdline([text]) if sys.platform == "win32" else shlex.quote(text)


def installed_book() -> Path:
    packed = Path(__file__).parents[1] / "book"
    return packed if packed.is_dir() else Path(__file__).parents[3]  # An editable install.


def _book_files() -> dict[Path, bytes]:
    root = installed_book()
    names = [Path("_config.yml"), Path("_toc.yml"), Path("LICENSE")]
    names += [path.relative_to(root) for path in root.glob("chapters/**/*") if path.is_file()]
    return {
        name: _in_our_language(root / name)
        for name in names
        if not any(part.startswith((".", "__")) for part in name.parts)
    }


def _in_our_language(path: Path) -> bytes:
    if (language := current_language()) == ENGLISH or path.suffix not in (".ipynb", ".md", ".yml"):
        return path.read_bytes()
    from svmlib.site.translation import pages  # English needs no extra.

    if path.suffix == ".yml":
        return pages.translated_settings(path.read_text(encoding="utf-8"), language).encode()
    return pages.translated_page(path, language).encode()


def _exercises_note() -> bytes:
    paragraphs = [
        "# " + tr("The exercises"),
        tr(
            "These files are copies, to read and to adapt. The chapters and the website check "
            "answers against\nthe exercises installed with svmlib, so editing a copy "
            "changes neither."
        ),
        tr("To set a copy as homework, edited or not, name the file:"),
        "    svmlib assign exercises/margin.py --out homework",
        tr("Its exercises then count as your own, so the worksheet has no check cells for them."),
    ]
    return ("\n\n".join(paragraphs) + "\n").encode()


def _exercise_files() -> dict[Path, bytes]:
    root = Path(svmlib.exercises.__path__[0])
    return {"exercises" / path.relative_to(root): path.read_bytes() for path in root.rglob("*.py")}


def _write_if_absent(path: Path, content: bytes) -> bool:
    if path.parent.is_file():
        raise BookError(
            tr("{path} is a file, not a folder. Move it, or name another folder.", path=path.parent)
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # The next run would take half a file for the reader's work.
        raise
    return True
