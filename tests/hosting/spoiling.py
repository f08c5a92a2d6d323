"""What becomes of files on a bad disk."""

from pathlib import Path

PAGE = 4096


def overwrite_a_page(file: Path) -> None:
    """The header stays, so the file still opens."""
    with file.open("r+b") as opened:
        opened.seek(3 * PAGE)
        opened.write(b"\xa5" * PAGE)


def cut_off(file: Path) -> None:
    file.write_bytes(file.read_bytes()[: -3 * PAGE])


def fill_with_junk(file: Path) -> None:
    file.write_bytes(b"Dear diary. " * 1000)


def empty(file: Path) -> None:
    file.write_bytes(b"")
