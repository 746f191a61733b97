from itertools import islice

import av
import numpy as np
import pytest
from PIL import Image

from prism_video.errors import InputError, OutputError
from prism_video.media import audio_blocks, fetch_frames, probe
from prism_video.media.frames import frames_in_runs
from prism_video.media.transcode import playable_in_browser, write_playable_copy, write_skim
from tests.media.clips import BEEPS, beep_times, burned_time, picture, write_clip


@pytest.fixture(scope="module")
def broadcast(tmp_path_factory):
    return write_clip(tmp_path_factory.mktemp("clip") / "a.ts", codec="mpeg2video", sound="mp2", start=900)


def shown(path, times):
    return [burned_time(image) for image in fetch_frames(probe(path), times)]


def test_copy_is_playable_and_keeps_the_clock(broadcast, tmp_path):
    write_playable_copy(probe(broadcast), target := tmp_path / "new" / "-copy: 100%.mp4")
    assert (playable_in_browser(broadcast), playable_in_browser(target)) == (False, True)
    assert shown(target, [0, 2, 5]) == pytest.approx([0, 2, 5], abs=0.05)
    assert beep_times(audio_blocks(probe(target))) == pytest.approx(BEEPS, abs=0.05)
    assert target.read_bytes().index(b"moov") < target.read_bytes().index(b"mdat")


def test_copy_is_upright_without_metadata(tmp_path):
    path = write_clip(
        tmp_path / "a.mov",
        [0, 1],
        draw=lambda time: np.rot90(picture(time)),
        prepare=lambda stream: stream.set_display_rotation(-90),
    )
    write_playable_copy(probe(path), tmp_path / "b.mp4")
    with av.open(tmp_path / "b.mp4") as file:
        frame = next(file.decode(video=0))
    assert (frame.width, frame.height, frame.rotation) == (160, 48, 0)


def test_skim_joins_spans_with_their_sound(broadcast, tmp_path):
    write_skim(
        probe(broadcast), [(3.5, 4.5), (0.6, 1.2), (1.0, 1.6), (50, 60)], target := tmp_path / "skim.mp4"
    )
    assert probe(target).duration == pytest.approx(2, abs=0.05)
    assert shown(target, [0, 0.8, 1.2]) == pytest.approx([0.6, 1.4, 3.7], abs=0.07)
    assert beep_times(audio_blocks(probe(target))) == pytest.approx([0.4, 1.5], abs=0.05)


@pytest.mark.parametrize(
    ("name", "settings", "playable"),
    [
        ("a.mp4", {"sound": "aac"}, True),
        ("a.webm", {"codec": "libvpx", "sound": "libopus"}, True),
        ("a.webm", {"codec": "libvpx", "muxer": {"live": "1"}}, False),
        ("a.mp4", {"sound": "ac3"}, False),
        ("a.mp4", {"codec": "mpeg4"}, False),
        ("a.mp4", {"start": 9}, False),
        ("a.mp4", {"format": "mpegts"}, False),
        ("a.mp4", {"prepare": lambda stream: setattr(stream.codec_context, "pix_fmt", "yuv444p")}, False),
    ],
)
def test_playable_in_browser(tmp_path, name, settings, playable):
    assert playable_in_browser(write_clip(tmp_path / name, [0, 0.04, 0.08], **settings)) == playable


def test_failure_leaves_the_target_as_it_was(broadcast, tmp_path, monkeypatch):
    def interrupted(*arguments, **options):
        yield from islice(frames_in_runs(*arguments, **options), 50)
        raise KeyboardInterrupt

    monkeypatch.setattr("prism_video.media.transcode.frames_in_runs", interrupted)
    (target := tmp_path / "skim.mp4").write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        write_playable_copy(probe(broadcast), target)
    with pytest.raises(InputError, match="None of the parts"):
        write_skim(probe(broadcast), [(70, 80)], target)
    with pytest.raises(OutputError, match="original"):
        write_playable_copy(probe(broadcast), broadcast)
    with pytest.raises(OutputError, match="Cannot write"):
        write_playable_copy(probe(broadcast), target / "below a file.mp4")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_folder_of_frames_becomes_a_video(tmp_path):
    for number in range(3):
        Image.fromarray(picture(number)).save(tmp_path / f"{number}.png")
    write_playable_copy(probe(tmp_path, 1), tmp_path / "copy.mp4")
    assert shown(tmp_path / "copy.mp4", [0.5, 1, 2.9]) == [0, 1, 2]
