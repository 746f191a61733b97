from io import BytesIO

import pytest
from PIL import Image

from prism_video.guide import Chapter, Finding, Guide, Picture, Source, Step
from prism_video.store import save_guide

CAUTION = "Never lie under the car."


def jpeg(colour):
    target = BytesIO()
    Image.new("RGB", (160, 90), colour).save(target, "JPEG")
    return target.getvalue()


@pytest.fixture
def guide():
    def step(number, title, text, **fields):
        start = 20 * number
        keyframe = Picture(time=start + 5, path=f"frames/{number}.jpg")
        fields = {"confidence": 0.9, "keyframe": keyframe} | fields
        return Step(start=start, end=start + 15, title=title, text=text, **fields)

    return Guide(
        source=Source(name="tyre.mp4", duration=80, path="../tyre.mp4"),
        title="Change a tyre",
        summary="Raise the car and swap the wheel.",
        warnings=("The video is cut short.",),
        needs=("wheel brace", "spare wheel"),
        steps=(
            step(0, "Loosen the nuts", "Turn each nut half a turn."),
            step(1, "Jack it up", f"Lift the tyre 3 cm. {CAUTION}", cautions=(CAUTION,)),
            step(2, "Pull the wheel", "Pull it towards you.", confidence=0.2),
            step(3, "Tighten", "Torque to 110 Nm.", edited=True, keyframe=None),
        ),
        chapters=(Chapter(start=0, end=60, title="Wheel off"), Chapter(start=60, end=80, title="Wheel on")),
        checklist=(Finding(item="Apply the handbrake", status="missing"),),
    )


@pytest.fixture
def stored(tmp_path, guide):
    """Saves the guide with some fields changed, and returns its folder."""

    def store(**changes):
        changed = guide.model_copy(update=changes)
        colours = {f"frames/{n}.jpg": jpeg((80 * n, 0, 200)) for n in range(3)}
        save_guide(tmp_path / "tyre", changed, colours)
        return tmp_path / "tyre"

    return store
