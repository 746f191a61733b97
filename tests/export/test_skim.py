import av
import numpy as np
import pytest

from prism_video.errors import InputError
from prism_video.export import export
from prism_video.export.skim import skim_spans
from prism_video.guide import Quote, Sentence
from prism_video.media import probe


def write_video(path, seconds):
    """Its grey level is three times the second."""
    with av.open(path, "w") as file:
        stream = file.add_stream("libx264", 5, width=64, height=48)
        for number in range(5 * seconds):
            file.mux(
                stream.encode(av.VideoFrame.from_ndarray(np.full((48, 64, 3), number // 5 * 3, np.uint8)))
            )
        file.mux(stream.encode())


def test_the_skim_shows_each_step(stored, tmp_path):
    write_video(tmp_path / "tyre.mp4", 80)
    export(stored(), tmp_path / "skim.mp4")
    with av.open(tmp_path / "skim.mp4") as file:
        seconds = [frame.to_ndarray(format="rgb24").mean() / 3 for frame in file.decode(video=0)]
    assert len(seconds) == 4 * 3 * 5
    assert seconds[7::15] == pytest.approx([5, 25, 45, 61], abs=2.5)


def test_speech_is_kept_whole_and_warnings_are_never_cut(guide):
    said = [(20, 23, "Find the jack."), (24, 29, "Lift the tyre."), (31, 34, "Never lie under the car.")]
    quotes = [Quote(source="speech", start=start, end=end, text=text, score=1) for start, end, text in said]
    kinds = ("action", "action", "warning")
    sentences = (
        Sentence(text=one.text, kind=kind, evidence=(one,)) for one, kind in zip(quotes, kinds, strict=True)
    )
    step = guide.steps[1].changed(sentences=tuple(sentences))
    assert np.allclose(
        skim_spans(guide.model_copy(update={"steps": (step,)})), [(23.85, 29.15), (30.85, 34.15)]
    )


def test_a_moved_or_changed_video_is_named(stored, guide, tmp_path):
    video = tmp_path / "tyre.mp4"
    write_video(video, 2)
    directory = stored(source=guide.source.model_copy(update={"fingerprint": probe(video).fingerprint}))
    write_video(video, 3)
    with pytest.raises(InputError, match="has changed"):
        export(directory, tmp_path / "skim.mp4")
    video.unlink()
    with pytest.raises(InputError, match="is not there"):
        export(directory, tmp_path / "skim.mp4")
