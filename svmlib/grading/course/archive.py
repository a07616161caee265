"""Unpacking a zip into a scratch folder, within limits."""

import hashlib
import itertools
import lzma
import os
import re
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from svmlib.data.readers.decoding import CODE_PAGES, find_encoding
from svmlib.grading.errors import GradingError
from svmlib.language import current_language, tr

UTF8_FLAG, ENCRYPTED_FLAG = 0x800, 0x1
MAX_DEPTH = 12
DAMAGE = zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, UnicodeError


@dataclass
class Room:
    """What one run of the grader may still unpack."""

    megabytes: float = 2000
    files: int = 50_000


def is_zip(path: Path) -> bool:
    # By its ending, since a .docx is a zip too.
    return path.suffix.lower() == ".zip" and path.is_file()


def unpack(path: Path, folder: Path, room: Room) -> None:
    """Only plain files are made, and only under `folder`, whatever the zip calls them."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            _take_room(members, path.name, room)
            folder.mkdir(parents=True, exist_ok=True)
            for place, (member, name) in enumerate(zip(members, _names(members), strict=True)):
                if member.flag_bits & ENCRYPTED_FLAG:
                    raise GradingError(
                        tr("{name} has a password. Unpack it yourself.", name=path.name)
                    )
                target = _free_place(folder, name, place)
                # zipfile reads no more of a member than the size that it declares.
                with archive.open(member) as source, target.open("xb") as copy:
                    shutil.copyfileobj(source, copy)
                os.utime(target, (time.time(), time.mktime((*member.date_time, 0, 0, -1))))
    except DAMAGE as error:
        raise GradingError(
            tr(
                "{name} is damaged, or is no zip file ({error}). Download it again.",
                name=path.name,
                error=error,
            )
        ) from None


def _take_room(members: list[zipfile.ZipInfo], name: str, room: Room) -> None:
    megabytes = sum(member.file_size for member in members) / 2**20
    if megabytes > room.megabytes or len(members) > room.files:
        raise GradingError(
            tr(
                "{name} unpacks to {megabytes:,.0f} MB in {count:,} file(s), and the limit is "
                "{other_megabytes:,.0f} MB and {files:,} files. If you trust it, unpack it "
                "yourself and grade the folder.",
                name=name,
                megabytes=megabytes,
                count=len(members),
                other_megabytes=room.megabytes,
                files=room.files,
            )
        )
    room.megabytes -= megabytes
    room.files -= len(members)


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Many programs do not say how they encoded the names, and zipfile then takes CP437."""
    raw = {m: m.filename.encode("cp437", "replace") for m in members if not m.flag_bits & UTF8_FLAG}
    encoding = find_encoding(b"\n".join(raw.values()))
    if current_language() == "zh" and encoding in CODE_PAGES:
        encoding = "gb18030"  # A name or two are too little to guess from.
    return [raw[m].decode(encoding, "replace") if m in raw else m.filename for m in members]


def _free_place(folder: Path, name: str, place: int) -> Path:
    parts = [part for part in re.split(r"[/\\]", name) if part.strip(". ")] or ["unnamed"]
    *parents, last = map(_safe, parts)
    for part in parents[:MAX_DEPTH]:
        folder = next(path for path in _copies(folder / part, 1) if not path.is_file())
        folder.mkdir(exist_ok=True)
    return next(path for path in _copies(folder / last, place) if not path.exists())


def _copies(path: Path, first: int) -> Iterator[Path]:
    yield path
    for number in itertools.count(first):
        yield path.with_stem(f"{path.stem} ({number})")


def _safe(part: str) -> str:
    part = re.sub(r'[\x00-\x1f:*?"<>|]', "_", part)
    if len(encoded := part.encode()) > 230:  # a file's name may have 255 bytes
        start, digest = encoded[:200].decode(errors="ignore"), hashlib.sha256(encoded).hexdigest()
        return f"{start}-{digest[:8]}{Path(part).suffix[:6]}"
    return part
