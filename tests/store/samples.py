"""Small guides for the tests of storing, rendering and serving."""

from io import BytesIO

from PIL import Image

from prism_video.guide import Guide, Picture, Quote, Source, Step
from prism_video.steps.summary import with_summary
from prism_video.text.negation import prohibits
from prism_video.text.sentences import split_sentences

TEXTS = (
    "Loosen the 2 wheel nuts.",
    "Lever the tyre off the rim. Do not use a screwdriver.",
    "Pump the tube to 60 psi.",
)
HOSTILE = """<img src=x onerror="alert(1)"></title></script> *a* [b](javascript:c) &amp; {{ 7 * 7 }}"""


def make_step(start, end, text, run="a", **fields):
    middle = (start + end) / 2
    defaults = {
        "title": text.partition(".")[0],
        "confidence": 0.9,
        "keyframe": Picture(time=middle, path=f"frames/{middle}-{run}.jpg"),
        "evidence": (Quote(start=start, end=end, source="speech", text=text, score=0.8),),
        "cautions": tuple(filter(prohibits, split_sentences(text))),
    }
    return Step(start=start, end=end, text=text, **defaults | fields)


def make_guide(texts=TEXTS, run="a", shift=0.0, **fields):
    """Steps at 0-4, 5-9, 10-14 s and so on. `run` names the pictures."""
    steps = tuple(make_step(5 * i + shift, 5 * i + 4 + shift, text, run) for i, text in enumerate(texts))
    source = Source(name="tyre.mp4", duration=5 * len(texts) + 5, path="../../tyre.mp4", fingerprint="f1")
    defaults = {"source": source, "title": "Mend a puncture", "summary": "", "steps": steps}
    guide = Guide(**defaults | fields)
    return guide if "summary" in fields else with_summary(guide)


def pictures_of(guide):
    jpeg = BytesIO()
    Image.new("RGB", (64, 36), "teal").save(jpeg, "JPEG")
    return {step.keyframe.path: jpeg.getvalue() for step in guide.steps if step.keyframe}
