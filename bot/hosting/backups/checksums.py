"""A backup carries its own checksum, in the two fields of SQLite's header that are a program's.

So it stays one file, which any SQLite tool opens. See https://sqlite.org/fileformat.html.
"""

import zlib
from pathlib import Path

_HEADER_BYTES = 100
_PAGE_SIZE = slice(16, 18)
_WRITE_VERSION, _WAL = 18, 2
_USER_VERSION = slice(60, 64)
_APPLICATION_ID, _SEALED = slice(68, 72), b"Untd"
_CHUNK_BYTES = 1 << 20


def _header(file: Path) -> bytearray:
    with file.open("rb") as opened:
        return bytearray(opened.read(_HEADER_BYTES).ljust(_HEADER_BYTES, b"\0"))


def _checksum(file: Path, header: bytearray) -> bytes:
    """Of every byte but the checksum's own."""
    crc = zlib.crc32(header[: _USER_VERSION.start] + header[_USER_VERSION.stop :])
    with file.open("rb") as opened:
        opened.seek(_HEADER_BYTES)
        while chunk := opened.read(_CHUNK_BYTES):
            crc = zlib.crc32(chunk, crc)
    return crc.to_bytes(4)


def seal(file: Path) -> None:
    header = _header(file)
    header[_APPLICATION_ID] = _SEALED
    header[_USER_VERSION] = _checksum(file, header)
    with file.open("r+b") as opened:
        opened.write(header)


def is_sealed(file: Path) -> bool:
    """Not so for a backup from 0.1.0, nor for one that a bot has since used as its database."""
    header = _header(file)
    return header[_APPLICATION_ID] == _SEALED and header[_WRITE_VERSION] != _WAL


def has_changed(file: Path) -> bool:
    header = _header(file)
    return is_sealed(file) and header[_USER_VERSION] != _checksum(file, header)


def is_cut_off(file: Path) -> bool:
    """SQLite misses only whole pages. It reads the lost end of one as zeros."""
    stated = int.from_bytes(_header(file)[_PAGE_SIZE])
    # 65,536 does not fit the field, and is written as 1.
    page_size = stated if stated > 1 else 1 << 16
    return file.stat().st_size % page_size != 0
