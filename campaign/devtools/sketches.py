"""Pictures for the demo, drawn so that it ships nobody's photos."""

from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageOps

TINCTURES = ["#7d1f1a", "#1f3f63", "#27502f", "#3d2352", "#5a3d16"]


def _as_file(image: Image.Image) -> BytesIO:
    image.save(file := BytesIO(), "JPEG", quality=90)
    return file


def skyline(chance: Random) -> BytesIO:
    sky = ImageOps.colorize(Image.linear_gradient("L"), "#141726", chance.choice(["#e0853c", "#8fbf6a", "#c9564a"]))
    pen = ImageDraw.Draw(image := sky.resize((1200, 700)))
    pen.circle((chance.randint(200, 1000), 170), 55, "#d9f2c2")
    for ground, shade in ((430, "#453b45"), (520, "#2a242e"), (620, "#120f15")):
        left = -40
        while left < image.width:
            right, eaves = left + chance.randint(60, 140), ground - chance.randint(0, 110)
            ridge = (left + right) // 2, eaves - chance.randint(35, 130)
            pen.polygon([(left, 700), (left, eaves), ridge, (right, eaves), (right, 700)], shade)
            if chance.random() < 0.3:
                pen.rectangle((ridge[0] - 5, eaves + 10, ridge[0] + 5, eaves + 30), "#f2c265")
            left = right - 8
    return _as_file(image)


def banner(chance: Random) -> BytesIO:
    pen = ImageDraw.Draw(image := Image.new("RGB", (480, 480), chance.choice(TINCTURES)))
    pen.line([(0, 450), (240, 300), (480, 450)], "#d8b45a", 60, "curve")
    pen.regular_polygon((240, 170, 80), chance.randint(3, 6), fill="#efe6d0")
    return _as_file(image)
