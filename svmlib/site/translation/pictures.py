"""The English that the pictures' catalogue must translate, gathered from the notebooks' outputs."""

from pathlib import Path

from jupyter_cache import get_cache

from svmlib.language.pictures import METADATA_KEY


def picture_originals(book: Path, cache: Path) -> list[str]:
    """`cache` is where the build keeps the outputs. A notebook that is not there is an error."""
    kept = get_cache(cache)
    entries: list[str] = []
    for path in sorted(book.glob("chapters/*.ipynb")):
        try:
            notebook = kept.get_cache_bundle(kept.match_cache_file(str(path)).pk).nb
        except KeyError:
            raise LookupError(f"{path.name} has not run since it changed. Run make html.") from None
        for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
            entries += output.get("metadata", {}).get(METADATA_KEY, {}).get("words", ())
    return list(dict.fromkeys(entries))
