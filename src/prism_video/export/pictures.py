"""A guide's pictures, made ready for a document."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from prism_video.guide import Guide
from prism_video.store.pictures import as_jpeg, open_picture

PRINT_WIDTH_MM, PRINT_HEIGHT_MM = 60, 52  # the most that a picture takes
LONGEST_SIDE = 1024  # over 400 dots an inch in print


def read_pictures(directory: Path, guide: Guide) -> dict[str, bytes]:
    """A JPEG with its marks drawn in for each picture that can be read, by the path that pages show."""
    images = ((picture, open_picture(directory, picture, LONGEST_SIDE)) for picture in guide.pictures)
    return {picture.shown_path: as_jpeg(image) for picture, image in images if image}


def printed_width(data: bytes) -> float:
    """In millimetres."""
    width, height = Image.open(BytesIO(data)).size
    return min(PRINT_WIDTH_MM, PRINT_HEIGHT_MM * width / height)
