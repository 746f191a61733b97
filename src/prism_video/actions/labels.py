"""Read the words at a place on the screen."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np

from prism_video.actions.boxes import FAINT, Box, Point
from prism_video.actions.ink import gaps_in, ink_of
from prism_video.protocols import ScreenReader
from prism_video.types import Image, TextBox

LEGIBLE = 0.8
READ_HEIGHT = 28  # pixels; smaller lines are enlarged to it
WORD_GAP = 0.55  # of a line's height; a wider gap parts two labels
LONGEST_LABEL = 70  # characters

_ORNAMENT = re.compile(
    r"^(?:[^\w(\"'/~]|[口√])+\s*|(?:\s*[.…:：>▸▶›·]+)+$|\s*\(?(?:Ctrl|Alt|Shift|Cmd) ?\+.*$|^F\d\d?$"
)


@dataclass(frozen=True)
class Label:
    text: str
    box: Box
    score: float

    @property
    def name(self) -> str:
        """Without a tick before it, or dots, a colon, an arrow or a shortcut after it."""
        return _ORNAMENT.sub("", self.text).strip()


@dataclass(frozen=True)
class Labels:
    reader: ScreenReader
    unit: float

    def at(self, picture: Image, point: Point, within: Box | None = None) -> Label | None:
        """The label under the point, or that of the box or the button beside it. In a menu, its row's."""
        strip = Box.around(point, 15 * self.unit, 1.1 * self.unit)
        if within:
            strip = strip._replace(left=within.left, right=within.right)
        row = [
            one for one in self.lines(picture, strip) if abs(one.box.centre[1] - point[1]) < 0.85 * self.unit
        ]
        row = [one for one in row if one.box.height < strip.height - 2]  # or the strip has cut through it
        offsets = [one.box.distance((one.box.left, point[1])) for one in row]
        row = [one for one, offset in zip(row, offsets, strict=True) if offset <= min(offsets) + 2]
        pieces = [(one, box) for one in row for box in _pieces(picture, one.box, self.unit)]
        near = (piece for piece in pieces if within or piece[1].distance(point) <= 1.3 * self.unit)
        ordered = sorted(near, key=lambda piece: piece[1].distance(point))
        for line, box in ordered[:3]:
            label = line if box == line.box else self.line(picture, box)
            label = label and self._without_icon(picture, label)
            wordy = label and (len(re.findall(r"\w", label.name)) > 1 or label.name.isdecimal())
            if label and wordy and len(label.name) <= LONGEST_LABEL:
                return label
        return None

    def of_field(self, picture: Image, field: Box) -> Label | None:
        """The name that stands to the left of a field, or else just above it."""
        unit = self.unit
        left = Box(max(0, round(field.left - 26 * unit)), field.top, field.left, field.bottom).grown(
            0, unit / 2
        )
        level = (
            one for one in self.lines(picture, left) if abs(one.box.centre[1] - field.centre[1]) < unit / 2
        )
        beside = max(level, key=lambda one: one.box.right, default=None)
        framed = _has_rule(
            Box(field.left, field.top, round(field.left + 5 * unit), field.top).grown(0, unit).of(picture)
        )
        found = (
            beside
            if beside and (beside.text.endswith(":") or (framed and field.left - beside.box.right < 4 * unit))
            else None
        )
        if framed and not beside:
            above = Box(field.left, field.top, round(field.left + 20 * unit), field.top).grown(
                2 * unit, 3.2 * unit
            )
            upper = self.lines(picture, above._replace(bottom=field.top))
            nearest = max(upper, key=lambda one: one.box.top, default=None)
            found = nearest if nearest and -1.5 * unit < nearest.box.left - field.left < 0.3 * unit else None
        return (
            found if found and re.search(r"[^\W\d]{2}", found.name) and len(found.name.split()) <= 6 else None
        )

    def _without_icon(self, picture: Image, label: Label) -> Label:
        """An icon or a tick box before a label may be read as a letter."""
        box = label.box
        starts, widths = gaps_in(ink_of(box.grown(0, -box.height / 6).of(picture)))
        ends = (starts + widths // 2)[(starts < 1.7 * self.unit) & (widths >= 0.28 * self.unit)]
        if not len(ends) or not (
            rest := self.line(
                picture, box._replace(left=box.left + int(ends[ends > 0.6 * self.unit].min(initial=ends[-1])))
            )
        ):
            return label
        first, *others = label.name.split() or [""]
        is_icon = len(rest.name.split()) > len(others) or (len(first) == 1 and first not in "AI0123456789")
        return rest if is_icon and len(rest.name) >= len(label.name) - 3 else label

    def line(self, picture: Image, box: Box) -> Label | None:
        """All that a box holds, as one line."""
        return self.each(picture, [box])[0] if min(box.of(picture).shape) >= 3 else None

    def each(self, picture: Image, boxes: Sequence[Box], least_score: float = LEGIBLE) -> list[Label | None]:
        margins = [round(self.unit / 2)] * 4
        parts = (box.of(picture) for box in boxes)
        padded = [
            cv2.copyMakeBorder(part, *margins, cv2.BORDER_CONSTANT, value=float(np.median(part)))
            for part in parts
        ]
        labels: list[Label | None] = []
        for box, found in zip(boxes, self._read(padded), strict=True):
            pieces = sorted((one for one in found if one.score >= least_score), key=lambda one: one.left)
            text = " ".join(one.text for one in pieces)
            labels.append(Label(text, box, min(one.score for one in pieces)) if pieces else None)
        return labels

    def lines(self, picture: Image, region: Box) -> list[Label]:
        part = region.of(picture)
        height, width = part.shape
        return [
            Label(
                one.text,
                Box(
                    int(one.left * width),
                    int(one.top * height),
                    round(one.right * width),
                    round(one.bottom * height),
                ).moved(region),
                one.score,
            )
            for one in (self._read([part])[0] if min(part.shape) >= 8 else ())
            if one.score >= LEGIBLE
        ]

    def _read(self, parts: Sequence[Image]) -> list[list[TextBox]]:
        scale = max(1.0, READ_HEIGHT / self.unit)
        large = (cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC) for part in parts)
        found = self.reader.read([cv2.cvtColor(part, cv2.COLOR_GRAY2RGB) for part in large], closely=True)
        return [[one for one in boxes if one.text] for boxes in found]


def _has_rule(part: Image) -> bool:
    """Whether a line runs across it, as a field's border does."""
    return part.shape[0] > 1 and bool((cv2.absdiff(part[1:], part[:-1]) > FAINT).mean(axis=1).max() > 0.9)


def _pieces(picture: Image, line: Box, unit: float) -> Iterator[Box]:
    """A menu bar is read as one line, though its labels stand further apart than words do."""
    starts, widths = gaps_in(ink_of(line.grown(0, -line.height / 5).of(picture)))
    cuts = [
        0,
        *(starts + widths // 2)[
            widths > WORD_GAP * min(line.height, max(1.25 * unit, 0.7 * line.height))
        ].tolist(),
        line.width,
    ]
    return (line._replace(left=line.left + start, right=line.left + end) for start, end in pairwise(cuts))
