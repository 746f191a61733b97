"""Keep a video's secrets out of the pictures that are stored or sent, and say so."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import PIL.Image

from prism_video.evidence.lines import Still
from prism_video.evidence.remarks import Remark
from prism_video.guide import Guide, Mark, Removal
from prism_video.media import fetch_frames
from prism_video.render.marks import with_marks
from prism_video.screen.censor import Censor
from prism_video.screen.reading import Screen
from prism_video.steps.notices import secret_notices
from prism_video.text.secrets import HIDDEN
from prism_video.types import Image

LEAD = 5.0  # seconds before it is said or typed from which a secret is looked for


class Discretion:
    def __init__(self, screen: Screen, remarks: Sequence[Remark]) -> None:
        """Among the remarks are those that lost a secret."""
        self.screen, self.remarks, self._censor = screen, remarks, Censor(screen.reader)

    def retouched(self, picture: Image, time: float) -> tuple[Image, tuple[Mark, ...]]:
        """With its blurs burned in, and where they are."""
        blurs = self._blurs(picture, time)
        return _burned(picture, blurs), blurs

    def guarded(self, still: Still) -> Still:
        """It is searched at the video's full size."""
        frames = self.screen.frames

        @cache
        def blurs() -> tuple[Mark, ...]:
            time = frames.scan.times[still.frame]
            return self._blurs(next(fetch_frames(frames.media, [time])), time)

        return (
            replace(still, picture=lambda: _burned(still.picture(), blurs()))
            if self.screen.shows_software
            else still
        )

    def declared(self, guide: Guide) -> Guide:
        """With a note of what is hidden, and the times that a skim must leave out."""
        removals = {
            Removal(source=remark.quote.source, start=secret.start, end=secret.end)
            for remark in self.remarks
            for secret in remark.secrets
        }
        blurred = (one.time for one in guide.pictures if any(mark.kind == "blur" for mark in one.marks))
        masked = (step.start for step in guide.steps if HIDDEN in step.text and not removals)
        return guide.changed(
            removed=tuple(sorted(removals, key=lambda one: (one.start, one.end, one.source))),
            warnings=(
                *guide.warnings,
                *secret_notices([*(one.start for one in removals), *blurred, *masked]),
            ),
        )

    def _blurs(self, picture: Image, time: float) -> tuple[Mark, ...]:
        known = [one.text for remark in self.remarks for one in remark.secrets if one.start - LEAD <= time]
        return self._censor.blurs(picture, known) if self.screen.shows_software else ()


def _burned(picture: Image, blurs: Sequence[Mark]) -> Image:
    return np.asarray(with_marks(PIL.Image.fromarray(picture), blurs)) if blurs else picture
