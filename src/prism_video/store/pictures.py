"""Read a guide's pictures, whose paths come from a file that anyone may have written."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from prism_video.guide import Picture
from prism_video.render.marks import with_marks
from prism_video.store.folder import is_picture_path

QUALITY = 85


def open_picture(
    directory: Path, picture: Picture, longest_side: int | None = None, data: bytes | None = None
) -> Image.Image | None:
    """In RGB with its marks, or None if it is missing, is no picture, or lies outside the guide's folder.

    `data` stands in for a file that is not written yet.
    """
    try:
        file = (directory / picture.path).resolve()
        inside = is_picture_path(picture.path) and file.is_relative_to(directory.resolve())
        if not (inside and (data or file.is_file())):
            return None
        with Image.open(BytesIO(data) if data else file, formats=["JPEG", "PNG"]) as opened:
            image = with_marks(opened, picture.marks) if picture.marks else opened
            if longest_side:
                image.thumbnail((longest_side, longest_side))
            return image.convert("RGB")
    except (OSError, ValueError, RuntimeError, Image.DecompressionBombError):
        return None


def as_jpeg(image: Image.Image) -> bytes:
    target = BytesIO()
    image.save(target, "JPEG", quality=QUALITY)
    return target.getvalue()
