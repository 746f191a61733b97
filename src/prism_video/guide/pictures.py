"""A step's pictures, and what is marked on them."""

from pathlib import PurePosixPath
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from prism_video.files import checksum
from prism_video.guide.base import Record

FRAMES = "frames"  # the folder of a guide's pictures

Share = Annotated[float, Field(ge=0, le=1)]


class Mark(Record):
    """Two opposite corners, or an arrow's tail and head, as shares of the whole picture from its top left."""

    kind: Literal["box", "arrow", "crop", "blur"]
    x1: Share
    y1: Share
    x2: Share
    y2: Share

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        extents = (self.x1 != self.x2, self.y1 != self.y2)
        if not (any(extents) if self.kind == "arrow" else all(extents)):
            raise ValueError("a mark must have a size")
        return self


class Picture(Record):
    time: float
    path: str  # of the frame as it is in the video, relative to summary.json
    marks: tuple[Mark, ...] = ()

    @property
    def shown_path(self) -> str:
        """The file that pages show: a copy with the marks drawn in, if there are any."""
        if not self.marks:
            return self.path
        drawing = checksum(self.model_dump_json(include={"marks"}).encode())[:8]
        return f"{self.path.removesuffix(PurePosixPath(self.path).suffix)}-{drawing}.jpg"
