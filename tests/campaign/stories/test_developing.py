from io import BytesIO

import pytest
from PIL import Image

from campaign.engine.errors import Refused
from campaign.stories.developing import develop
from tests.support.photos import photo


def developed(content, portrait=False):
    return develop(BytesIO(content), portrait)


def test_a_phones_photo_is_turned_upright_scaled_and_stripped():
    made = developed(photo((4000, 3000), xmp=b"SecretPhone"))
    large, small = (Image.open(BytesIO(each)) for each in (made.large, made.small))
    assert (large.size, small.size, (made.width, made.height)) == ((1050, 1400), (420, 560), (1050, 1400))
    assert large.getpixel((1000, 50))[0] > 200 > large.getpixel((50, 50))[0]
    assert not large.getexif() and b"SecretPhone" not in made.large + made.small


@pytest.mark.parametrize(
    ("format", "mode"), [("JPEG", "CMYK"), ("JPEG", "L"), ("PNG", "P"), ("PNG", "LA"), ("PNG", "1"), ("WEBP", "RGBA")]
)
def test_other_ways_of_saving_one(format, mode):
    assert Image.open(BytesIO(developed(photo(format=format, mode=mode), portrait=True).small)).size == (160, 160)


def test_an_iphones_jpeg_with_a_second_image_in_it():
    assert developed(photo(format="MPO", save_all=True, append_images=[Image.new("L", (40, 20))])).width == 400


def blank(size):
    Image.new("1", size).save(out := BytesIO(), "PNG")
    return out.getvalue()


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: b"\0\0\0\x18ftypheic" + bytes(100), "Save a HEIC photo as a JPEG"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG, PNG or WebP"),
        (lambda: photo()[:1200], "damaged or cut short"),
        (lambda: photo() + bytes(25_000_000), "at most 25 MB"),
        (lambda: blank((5001, 5000)), "megapixels"),
    ],
)
def test_refusals_name_the_cause(content, why):
    with pytest.raises(Refused, match=why):
        developed(content())
