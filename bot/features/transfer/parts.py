"""A campaign's file as bytes: JSON lines under gzip, in as many parts as Discord needs."""

import gzip
import hashlib
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import BufferedIOBase
from pathlib import Path
from typing import Annotated

import orjson
from pydantic import Field

from bot.features.transfer.character_file import decode
from rules.core.refusal import Refusal
from rules.core.text import listing, quote
from rules.core.values import EntryName, Json, Value

FORMAT = "untold-campaign"
VERSION = 1
MIB = 2**20
# The least that Discord lets any server upload.
PART_BYTES = 10 * MIB
MOST_PARTS = 10
# Unpacked, over all the parts.
MOST_BYTES = 256 * MIB
MOST_LINES = 200_000
# Each value in a line takes far more memory than its text does.
LINE_BYTES = 8 * MIB
LINE_VALUES = 1_000_000
# For a part's first and last lines, and for what the compressor has yet to write.
SPARE_BYTES = MIB // 4
# Unpacked. This much takes a worker about a second.
QUICK_BYTES = 2 * MIB
END = b'{"type":"end"}'
DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error)
CUT_OFF = "That file is cut off or damaged. Download it again, or export a new one."
TOO_LARGE = (
    f"A campaign's file holds at most {MOST_LINES:,} lines and, unpacked, {MOST_BYTES // MIB} MiB"
)


class Heading(Value):
    part: Annotated[int, Field(ge=1, le=MOST_PARTS)] = 1
    parts: Annotated[int, Field(ge=1, le=MOST_PARTS)] = 1
    # The same in every part of one export.
    mark: EntryName = "none"


def write(lines: Iterable[Json], folder: Path, part_bytes: int) -> list[Path]:
    bodies = [bytearray()]
    packer = zlib.compressobj(wbits=31)
    mark = hashlib.sha256()
    size = 0
    for count, line in enumerate(lines, 1):
        text = orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)
        size += len(text)
        if len(text) > LINE_BYTES:
            raise Refusal(f"This campaign's {line['type']} is too large for a file. Shorten it.")
        if bodies[-1] and len(bodies[-1]) + len(text) + SPARE_BYTES > part_bytes:
            bodies[-1] += packer.compress(END + b"\n") + packer.flush()
            bodies.append(bytearray())
            packer = zlib.compressobj(wbits=31)
        if size > MOST_BYTES or count > MOST_LINES or len(bodies) > MOST_PARTS:
            raise Refusal(
                f"{TOO_LARGE}, in {MOST_PARTS} parts, and this campaign has more. /char export "
                "and then /char delete take a character out of it, with their history."
            )
        bodies[-1] += packer.compress(text)
        mark.update(text)
    bodies[-1] += packer.compress(END + b"\n") + packer.flush()
    paths = [folder / f"part-{number}" for number in range(1, len(bodies) + 1)]
    for number, (path, body) in enumerate(zip(paths, bodies, strict=True), 1):
        heading = Heading(part=number, parts=len(paths), mark=mark.hexdigest()[:16])
        first = orjson.dumps({"format": FORMAT, "version": VERSION, **heading.as_json()})
        # The heading is known last. To gzip, two streams end to end are one file.
        path.write_bytes(gzip.compress(first + b"\n", mtime=0) + body)
    return paths


def _opened(path: Path) -> BufferedIOBase:
    """Some browsers unpack what they download, so plain text is as good."""
    with path.open("rb") as file:
        is_packed = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if is_packed else path.open("rb")


def are_long(paths: Sequence[Path]) -> bool:
    """Their sizes do not tell, since they are packed. A damaged one is soon refused."""
    with suppress(*DAMAGE), _opened(paths[0]) as file:
        return len(paths) > 1 or len(file.read(QUICK_BYTES + 1)) > QUICK_BYTES
    return False


def _texts(path: Path) -> Iterator[bytes]:
    try:
        with _opened(path) as file:
            while text := file.readline(LINE_BYTES + 1):
                if len(text) > LINE_BYTES:
                    raise Refusal(f"That file has a line of more than {LINE_BYTES // MIB} MiB.")
                yield text
    except DAMAGE as error:
        raise Refusal(CUT_OFF) from error


def parsed(text: bytes) -> Json:
    if sum(map(text.count, (b",", b"[", b"{"))) > LINE_VALUES:
        raise Refusal(f"It holds more than {LINE_VALUES:,} values.")
    if not isinstance(line := decode(text), dict):
        raise Refusal("It must be a set of named values, in {curly brackets}.")
    try:
        has_nul = b"\\u0000" in orjson.dumps(line).replace(b"\\\\", b"")
    except orjson.JSONEncodeError as error:
        raise Refusal("It holds a number, a nesting or a letter that no campaign has.") from error
    if has_nul:
        raise Refusal("It holds a NUL character, which cannot be stored.")
    return line


def _heading(path: Path) -> Heading:
    first = next(_texts(path), b"")
    try:
        line = parsed(first)
    except Refusal:
        line = {}
    if line.pop("format", None) != FORMAT:
        raise Refusal(
            "That is not a file from /campaign export. A character's is for /char import."
        )
    if (version := line.pop("version", None)) != VERSION:
        raise Refusal(
            f"This bot reads version {VERSION} of a campaign's file, not {quote(str(version))}. "
            "Ask its host to update it."
        )
    return Heading.parse(line)


def _in_order(paths: Sequence[Path]) -> list[Path]:
    headings = {path: _heading(path) for path in paths}
    if len({(each.mark, each.parts) for each in headings.values()}) > 1:
        raise Refusal("Those files are from different exports. Attach the parts of just one.")
    wanted = range(1, headings[paths[0]].parts + 1)
    given = {each.part for each in headings.values()}
    if missing := [str(number) for number in wanted if number not in given]:
        raise Refusal(
            f"That campaign is in {len(wanted)} parts, and you left out {listing(missing)}. "
            "Attach them all to one /campaign import, as file, part2 and so on."
        )
    if len(paths) > len(wanted):
        raise Refusal("One of those files is attached twice. Attach each part once.")
    return sorted(paths, key=lambda path: headings[path].part)


def _require_whole(paths: Sequence[Path]) -> None:
    """Only unpacks, so a file that is too large or cut off is refused before any real work."""
    size = count = 0
    for path in paths:
        last = b""
        for text in _texts(path):
            size += len(text)
            count += 1
            # Each part's first and last lines come on top.
            if size > MOST_BYTES + SPARE_BYTES or count > MOST_LINES + 2 * len(paths):
                raise Refusal(f"{TOO_LARGE}. That one has more.")
            last = last if text.isspace() else text
        if b"".join(last.split()) != END:
            raise Refusal(CUT_OFF)


def read(paths: Sequence[Path]) -> Iterator[tuple[str, bytes]]:
    """Each line between a part's first and last, with where it is."""
    paths = _in_order(paths)
    _require_whole(paths)
    for part, path in enumerate(paths, 1):
        of_part = f" of part {part}" if len(paths) > 1 else ""
        for number, text in enumerate(_texts(path), 1):
            if number > 1 and b"".join(text[: 2 * len(END)].split()) not in (b"", END):
                yield f"Line {number}{of_part}", text
