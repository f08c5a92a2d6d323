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


def cut_off_part_of_a_page(file: Path) -> None:
    file.write_bytes(file.read_bytes()[:-2000])


def change_a_byte(file: Path, text: bytes, into: bytes) -> None:
    """Of the first copy of this text."""
    content = file.read_bytes()
    assert text in content
    assert sum(old != new for old, new in zip(text, into, strict=True)) == 1
    file.write_bytes(content.replace(text, into, 1))


def fill_with_junk(file: Path) -> None:
    file.write_bytes(b"Dear diary. " * 1000)


def empty(file: Path) -> None:
    file.write_bytes(b"")
