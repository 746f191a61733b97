"""While a video says "do not", it often shows the very thing. Such frames illustrate no action."""

from collections.abc import Sequence

from prism_video.evidence.lines import Evidence, Line
from prism_video.evidence.plan import PlannedStep
from prism_video.evidence.prohibitions import is_prohibition
from prism_video.text.negation import prohibits
from prism_video.vision.frames import Frames

MARGINS = {"screen": 1.5, "speech": 0.5}  # seconds; a sign may blink, and is read only now and then


def forbids(step: PlannedStep) -> bool:
    """Whether its title and its picture are about something that must not be done."""
    return prohibits(step.sentences[step.main].text) and is_prohibition(step.sentences[step.main].text)


def bans_in(evidence: Evidence) -> list[Line]:
    return [line for line in evidence.lines if line.warns and is_prohibition(line.meant, warns=True)]


def safe_frames(
    step: PlannedStep, during: Sequence[int], evidence: Evidence, bans: Sequence[Line], frames: Frames
) -> list[int]:
    """Those of a step's frames that cannot be taken against it. There may be none."""
    signs = [line for line in bans if line.quote.source == "screen"]
    if forbids(step):
        marked = {frames.between(line.start, line.end + 1).start for line in signs}
        return [frame for frame in during if frame in marked] or list(during)
    own = evidence.cited(step.sentences[step.main].cites)

    def outside(lines: Sequence[Line]) -> list[int]:
        spans = [
            frames.between(line.start - MARGINS[line.quote.source], line.end + MARGINS[line.quote.source])
            for line in lines
            if line not in own and line.quote.source in MARGINS
        ]
        return [frame for frame in during if not any(frame in span for span in spans)]

    return outside(bans) or outside(signs)
