from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image


def photo(size=(400, 200), format="JPEG", mode="RGB", **options):
    """Red in its top left corner. A JPEG is as a phone saves one that was held upright, with where it was taken."""
    image, exif, out = Image.new("RGB", size, "blue"), Image.Exif(), BytesIO()
    image.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "SecretPhone"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    image.convert(mode).save(
        out, format, **({"exif": exif, "comment": "SecretPhone"} if format == "JPEG" else {}) | options
    )
    return out.getvalue()


def upload(content=None):
    return SimpleUploadedFile("IMG_0001.JPG", content or photo())
