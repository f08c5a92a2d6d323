"""Pictures as cameras and paint programs write them."""

import struct
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from bot.features.transfer.images import shrink
from rules.core.refusal import Refusal

# 128 by 64, red beside blue, to be turned a quarter clockwise. pi-heif cannot write one.
HEIC = b64decode(
    "AAAAHGZ0eXBoZWljAAAAAG1pZjFoZWljbWlhZgAAAaFtZXRhAAAAAAAAACFoZGxyAAAAAAAAAABwaWN0AAAAAAAAAAAA"
    "AAAAAAAAADRpbG9jAAAAAERAAAIAAQAAAAABxQABAAAAAAAAACgAAgAAAAAB7QABAAAAAAAAACQAAAA4aWluZgAAAAAA"
    "AgAAABVpbmZlAgAAAAABAABodmMxAAAAABVpbmZlAgAAAQACAABFeGlmAAAAAA5waXRtAAAAAAABAAAA4GlwcnAAAADA"
    "aXBjbwAAAHhodmNDAQNwAAAAkAAAAAAAHvAA/P34+AAADwNgAAEAGEABDAH//wNwAAADAJAAAAMAAAMAHroCQGEAAQAr"
    "QgEBA3AAAAMAkAAAAwAAAwAeoBAgQWW6kkprm4CGgwIAAAMAMgAAAwACEGIAAQAHRAHBcrAiQAAAABNjb2xybmNseAAB"
    "AA0ABoAAAAAUaXNwZQAAAAAAAACAAAAAQAAAABBwaXhpAAAAAAMICAgAAAAJaXJvdAMAAAAYaXBtYQAAAAAAAAABAAEF"
    "gQIDBIUAAAAaaXJlZgAAAAAAAAAOY2RzYwACAAEAAQAAAFRtZGF0AAAAJCgBrxmA93yFN//4oYf+a1r/r8FeK1rv/9x2"
    "tfrbNf+HE9GsmAAAAAZFeGlmAABNTQAqAAAACAABARIAAwAAAAEABgAAAAAAAA=="
)


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def portrait(data):
    return Image.open(BytesIO(shrink(data))).convert("RGBA")


def assert_red_above_blue(image):
    assert image.height == 2 * image.width
    assert image.getpixel((10, 10))[0] > 200
    assert image.getpixel((10, image.height - 10))[2] > 200


def test_an_iphones_photo_comes_out_upright():
    assert_red_above_blue(portrait(HEIC))


def test_a_turned_photo_with_a_mistyped_tag_comes_out_upright():
    photo = Image.new("RGB", (800, 400), "blue")
    photo.paste("red", (0, 0, 400, 400))
    turn = struct.pack("<HHII", 0x0112, 3, 1, 6)
    resolution_as_text = struct.pack("<HHI4s", 0x011A, 2, 4, b"abc\0")
    notes = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + turn + resolution_as_text + bytes(4)
    assert_red_above_blue(portrait(saved(photo, "JPEG", exif=notes)))


def test_sixteen_bit_grey_stays_grey():
    grey = portrait(saved(Image.new("I;16", (700, 700), 0x8000), "PNG"))
    assert grey.getpixel((9, 9))[0] == pytest.approx(128, abs=3)


@pytest.mark.parametrize("mode", ["P", "1"])
def test_a_drawing_keeps_its_thin_lines(mode):
    drawing = Image.new("L", (1280, 1280), "white")
    drawing.paste("black", (400, 0, 401, 1280))
    small = portrait(saved(drawing.convert(mode), "PNG"))
    assert min(small.getpixel((x, 160))[0] for x in (99, 100)) < 230


def test_what_is_transparent_stays_so():
    clear = saved(Image.new("P", (700, 700)), "PNG", transparency=0)
    assert portrait(clear).getpixel((9, 9))[3] == 0


def test_a_portrait_is_not_blurred_a_second_time():
    once = shrink(HEIC)
    assert shrink(once) == once


@pytest.mark.parametrize("data", [b"", HEIC[:-40], b"RIFF\0\0\0\0WEBPVP8 ", b"\xff\xd8\xff"])
def test_a_cut_off_file_is_refused(data):
    with pytest.raises(Refusal, match="cut off"):
        shrink(data)


def test_a_thread_of_a_picture_is_refused():
    with pytest.raises(Refusal, match="30,000 pixels"):
        shrink(saved(Image.new("1", (1, 40_000)), "PNG"))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "BMP", "WEBP", "AVIF"])
def test_every_format_is_read(kind):
    small = portrait(saved(Image.new("RGB", (640, 400), "red"), kind))
    assert small.size == (320, 200)
    assert small.getpixel((9, 9))[0] > 200


def test_a_twelve_megapixel_avif_is_read():
    assert portrait(saved(Image.new("RGB", (4032, 3024)), "AVIF", speed=10)).size == (320, 240)
