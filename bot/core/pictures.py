"""Reading a picture within a worker's memory. Only a worker imports this."""

from contextlib import suppress
from io import BytesIO

import pi_heif  # type: ignore[import-untyped]
from PIL import AvifImagePlugin, ExifTags, Image, ImageOps, JpegImagePlugin, UnidentifiedImageError

from bot.core.workers import Undecodable
from rules.core.refusal import Refusal

SIDE = 320
STORED_BYTES = 200_000
# What fits in a worker. A JPEG is decoded at an eighth of its size, while the decoders of the
# last three keep several whole copies.
MOST_MEGAPIXELS = {"JPEG": 110, "PNG": 50, "GIF": 50, "BMP": 50, "HEIF": 25, "WEBP": 13, "AVIF": 13}
# A progressive JPEG is held whole, at two bytes for each sample of each colour.
MOST_SAMPLES = 120_000_000
LONGEST_SIDE = 30_000
STRIP_PIXELS = 1_000_000
NO_IMAGE = "That file is no image, or is cut off. Send a JPEG, PNG, HEIC, WebP or GIF."
# What Pillow and its plugins raise for a damaged file.
DAMAGE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)

Image.init()
pi_heif.register_heif_opener(decode_threads=1)
# Each thread's stack counts against the worker's memory.
AvifImagePlugin.DEFAULT_MAX_THREADS = 1


def portrait(data: bytes) -> bytes:
    try:
        with _opened(data) as image:
            is_small = max(image.size) <= SIDE and len(data) <= STORED_BYTES
            image.draft(None, (2 * SIDE, 2 * SIDE))
            image.load()
            if is_small and image.format == "WEBP" and not {"exif", "xmp"} & image.info.keys():
                # Already a portrait, as in an export. Encoding it again would only blur it.
                return data
            small = _reduced(image)
            small.thumbnail((SIDE, SIDE))
            # This tag alone, since Pillow cannot write back the mistyped ones that cameras leave.
            with suppress(*DAMAGE):
                turn = image.getexif().get(ExifTags.Base.Orientation, 1)
                small.getexif()[ExifTags.Base.Orientation] = turn
    except DAMAGE as error:
        raise Undecodable(NO_IMAGE) from error
    ImageOps.exif_transpose(small).save(file := BytesIO(), "WEBP", quality=85)
    return file.getvalue()


def _opened(data: bytes) -> Image.Image:
    """Reads only the header, and refuses what would not fit."""
    # AVIF before HEIF, whose plugin would claim some of its files.
    refusal = Refusal
    for kind in sorted(MOST_MEGAPIXELS):
        _, recognises = Image.OPEN[kind]
        if not (recognises and recognises(data[:16])):
            continue
        # Pillow refuses at twice this, before a decoder sets any memory aside.
        Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS[kind] * 1_000_000 // 2
        try:
            image = Image.open(BytesIO(data), formats=[kind])
        except UnidentifiedImageError:
            refusal = Undecodable
            continue
        except Image.DecompressionBombError as error:
            raise Refusal(
                f"A portrait in this format has at most {MOST_MEGAPIXELS[kind]} megapixels. "
                "Send a smaller copy, or a screenshot of it."
            ) from error
        if max(image.size) > LONGEST_SIDE:
            raise Refusal(f"A portrait's sides have at most {LONGEST_SIDE:,} pixels. Crop it.")
        if _samples_held(image) > MOST_SAMPLES:
            raise Refusal("That progressive JPEG has too many megapixels. Send a smaller copy.")
        # AVIF's decoder, in its turn, refuses a frame of half this.
        Image.MAX_IMAGE_PIXELS = MOST_MEGAPIXELS[kind] * 1_000_000 * 2
        return image
    raise refusal(NO_IMAGE)


def _samples_held(image: Image.Image) -> int:
    if not (isinstance(image, JpegImagePlugin.JpegImageFile) and image.info.get("progressive")):
        return 0
    shares = [across * down for _, across, down, _ in image.layer]
    return image.width * image.height * sum(shares) // max([1, *shares])


def _reduced(image: Image.Image) -> Image.Image:
    """In full colour, where thin lines blend in. Strip by strip, to need no second whole copy."""
    factor = max(1, max(image.size) // (2 * SIDE))
    rows = factor * max(1, STRIP_PIXELS // (image.width * factor))
    small = Image.new("RGBA", (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode.startswith("I"):
            # Converting would clip 16-bit greys, and not scale them.
            strip = strip.convert("I").point(lambda grey: grey / 257)
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    return small
