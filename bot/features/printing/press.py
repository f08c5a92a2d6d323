"""Setting pages in type, in a worker process. The templates are given data, and never markup."""

import json
import shutil
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from bot.core import workers
from rules.core.refusal import Refusal

TEMPLATES = Path(__file__).with_name("templates")
# Stands for a character that no font has, and leaves room to write it in.
GAP = "__"


class Job(NamedTuple):
    template: Literal["sheets", "book"]
    data: Mapping[str, object]
    # By the file names that the data gives them.
    portraits: Mapping[str, bytes]


class Printout(NamedTuple):
    pdf: bytes
    # The texts that have gaps in them.
    incomplete: list[str]


def texts_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for each in data.values() if isinstance(data, dict) else data:
            yield from texts_in(each)


def typeset(job: Job) -> Printout:
    """Slow: use a thread."""
    # Made here, so that it is removed even if the worker is killed.
    with TemporaryDirectory(prefix="untold-") as scratch:
        try:
            return workers.run(_in_the_worker, job, Path(scratch, "root"))
        except workers.LimitExceeded as error:
            raise Refusal("That was too much work to print just now. Try again.") from error


def _in_the_worker(job: Job, root: Path) -> Printout:
    # Imported here, so that the bot's own process never loads it.
    import typst

    # Typst reads nothing outside its root, and no template imports a package.
    shutil.copytree(TEMPLATES, root, copy_function=shutil.copyfile, dirs_exist_ok=True)
    root.chmod(0o700)
    for name, image in job.portraits.items():
        (root / name).write_bytes(_as_jpeg(image))
    text = json.dumps(job.data, ensure_ascii=False)
    fonts = typst.Fonts()
    asked = {"characters": json.dumps(sorted(each for each in set(text) if not each.isascii()))}
    probe = typst.Compiler(root / "undrawable.typ", root, fonts, sys_inputs=asked)
    undrawable = set(json.loads(probe.query("metadata", "value", one=True)))
    gaps = str.maketrans(dict.fromkeys(undrawable, GAP))
    (root / "data.json").write_text(text.translate(gaps), encoding="utf-8")
    pdf = typst.compile(root / f"{job.template}.typ", root=root, font_paths=fonts)
    incomplete = (each for each in texts_in(job.data) if not undrawable.isdisjoint(each))
    return Printout(pdf, list(dict.fromkeys(incomplete)))


def _as_jpeg(portrait: bytes) -> bytes:
    """A PDF holds a JPEG as it is, and any other picture at ten times the size."""
    from PIL import Image

    image = Image.open(BytesIO(portrait), formats=["WEBP"]).convert("RGBA")
    paper = Image.new("RGB", image.size, "white")
    paper.paste(image, mask=image)
    paper.save(file := BytesIO(), "JPEG", quality=88)
    return file.getvalue()
