"""From a phone's photo to what is stored: upright, scaled, and with nothing but its pixels."""

import threading
from dataclasses import dataclass
from io import BytesIO
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

from campaign.engine.errors import Refused

FORMATS = ("JPEG", "PNG", "WEBP")
LARGEST_FILE = 25_000_000
MOST_PIXELS, MOST_DECODED = 70_000_000, 25_000_000  # a JPEG can be decoded at a fraction of its size
PHOTO, PORTRAIT = (1400, 560), (700, 160)  # the longest side of the large copy, and of the small one
TOO_LARGE = f"A photo has at most {LARGEST_FILE // 10**6} MB."
TOO_MANY_PIXELS = (
    f"A JPEG has at most {MOST_PIXELS // 10**6} megapixels, and any other picture {MOST_DECODED // 10**6}."
)
_ONE_AT_A_TIME = threading.Lock()  # each can take 100 MB


@dataclass(frozen=True)
class Developed:
    width: int
    height: int
    large: bytes
    small: bytes


def develop(file: IO[bytes], portrait: bool) -> Developed:
    if file.seek(0, 2) > LARGEST_FILE:
        raise Refused(TOO_LARGE)
    large, small = PORTRAIT if portrait else PHOTO
    try:
        with Image.open(file, formats=FORMATS) as image, _ONE_AT_A_TIME:
            pixels = image.width * image.height
            image.draft(None, (large, large))
            if pixels > MOST_PIXELS or image.width * image.height > MOST_DECODED:
                raise Refused(TOO_MANY_PIXELS)
            upright = ImageOps.exif_transpose(image).convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise Refused(TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Refused("That is not a JPEG, PNG or WebP picture. Save a HEIC photo as a JPEG first.") from None
    except (OSError, SyntaxError, ValueError):
        raise Refused("That picture is damaged or cut short. Choose it again.") from None
    upright.thumbnail((large, large))
    reduced = ImageOps.fit(upright, (small, small), centering=(0.5, 0.3)) if portrait else upright.copy()
    reduced.thumbnail((small, small))
    return Developed(upright.width, upright.height, _as_webp(upright), _as_webp(reduced))


def _as_webp(image: Image.Image) -> bytes:
    image.info, out = {}, BytesIO()
    image.save(out, "WEBP", quality=75)
    return out.getvalue()
