"""Turning a photo into a portrait."""

from io import BytesIO

from rules.core.refusal import Refusal

MOST_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 50_000_000
SIDE = 320
STORED_BYTES = 200_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "BMP")
TOO_MANY_PIXELS = f"A portrait has at most {MOST_PIXELS // 1_000_000} megapixels."


def shrink(data: bytes) -> bytes:
    """Upright, small, and without the camera's notes on where it was taken. Slow: use a thread."""
    # Imported here, so that a bot whose tables use no portraits never pays for it.
    from PIL import Image, ImageOps

    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(TOO_MANY_PIXELS)
            is_small = max(image.size) <= SIDE and len(data) <= STORED_BYTES
            image.thumbnail((SIDE, SIDE))
            image.load()
            if is_small and image.format == "WEBP" and not {"exif", "xmp"} & image.info.keys():
                # Already a portrait, as in an export. Encoding it again would only blur it.
                return data
            portrait = BytesIO()
            ImageOps.exif_transpose(image).convert("RGBA").save(portrait, "WEBP", quality=85)
            return portrait.getvalue()
    except Image.DecompressionBombError as error:
        raise Refusal(TOO_MANY_PIXELS) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Refusal(
            "That file is no image, or is cut off. Send a JPEG, PNG, WebP or GIF."
        ) from error
