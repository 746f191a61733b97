"""Pictures come out as a viewer sees them."""

from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

from prism_video.errors import InputError
from prism_video.media import audio_blocks, fetch_frames, find_subtitles, probe, sample_frames
from tests.media.clips import burned_time, picture, write_clip


def first_picture(path, longest_side=960):
    return next(sample_frames(probe(path), 1, longest_side)).image.astype(int)


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_rotated_and_mirrored_video_is_upright(tmp_path, turns, mirrored):
    upright = picture(3.33)
    stored = np.rot90(upright[:, ::-1] if mirrored else upright, -turns)
    path = write_clip(
        tmp_path / "phone.mp4",
        [0],
        draw=lambda _: stored,
        prepare=lambda stream: stream.set_display_rotation(90 * turns, hflip=mirrored),
    )
    assert (probe(path).width, probe(path).height) == (160, 48)
    assert np.abs(first_picture(path) - upright).mean() < 6
    assert first_picture(path, 80).shape == (24, 80, 3)


def test_wide_pixels_become_square(tmp_path):
    def widen(stream):
        stream.codec_context.sample_aspect_ratio = Fraction(3, 2)

    assert first_picture(write_clip(tmp_path / "wide.mp4", [0], prepare=widen)).shape == (48, 240, 3)


def test_odd_sizes_are_kept(tmp_path):
    path = write_clip(
        tmp_path / "odd.webm", [0], codec="libvpx-vp9", draw=lambda time: picture(time)[:47, :159]
    )
    assert first_picture(path).shape == (47, 159, 3)


def test_interlaced_motion_is_not_combed(tmp_path):
    fields = np.zeros((48, 64, 3), np.uint8)
    fields[::2, :32] = fields[1::2, 32:] = 255
    options = {"x264-params": "tff=1", "crf": "5"}
    image = first_picture(write_clip(tmp_path / "tv.mp4", [0, 0.04], options=options, draw=lambda _: fields))
    assert image.shape == fields.shape
    assert np.abs(np.diff(image, axis=0)).max() < 20


# Signal levels from ITU-R BT.2408: an 18% grey card, and white paper.
@pytest.mark.parametrize(
    ("transfer", "grey", "white"), [("smpte2084", 0.38, 0.58), ("arib-std-b67", 0.38, 0.75)]
)
def test_high_dynamic_range_is_not_washed_out(tmp_path, transfer, grey, white):
    patches = [[0.0] * 3, [grey] * 3, [white] * 3, [white, grey, grey]]
    signal = (np.array([patches]) * 255).round().astype(np.uint8).repeat(32, 0).repeat(32, 1)

    def ten_bits(stream):
        stream.codec_context.pix_fmt = "yuv420p10le"

    options = {"x264-params": f"transfer={transfer}:colorprim=bt2020:colormatrix=bt2020nc"}
    path = write_clip(tmp_path / "hdr.mkv", [0], options=options, draw=lambda _: signal, prepare=ten_bits)
    black, mid, paper, red = first_picture(path)[16, 16::32]
    assert black.max() < 6
    assert mid == pytest.approx([104] * 3, abs=10)  # where a BT.709 camera puts it
    assert paper == pytest.approx([215] * 3, abs=10)
    assert red[0] - red[1] > 130


def test_colours_follow_the_stream_matrix(demo_video):
    assert first_picture(demo_video)[-5, -5] == pytest.approx([0xF7, 0xF0, 0xDF], abs=4)
    assert first_picture(demo_video)[400, 240] == pytest.approx([0xD0, 0x70, 0x3F], abs=5)


def test_the_default_track_is_read(tmp_path):
    with av.open(tmp_path / "two.mkv", "w") as file:
        streams = [file.add_stream("libx264", 25, width=160, height=48) for _ in range(2)]
        streams[1].disposition = av.stream.Disposition.default.value
        for number, stream in enumerate(streams):
            file.mux(stream.encode(av.VideoFrame.from_ndarray(picture(number), "rgb24")) + stream.encode())
    assert burned_time(first_picture(tmp_path / "two.mkv")) == 1


def test_folder_of_frames_is_read_in_numeric_order(tmp_path):
    for number in range(12):
        Image.fromarray(picture(number / 4)).save(tmp_path / f"case7_{number}.PNG")
    for stray in ("._case7_1.PNG", "thumb1.png", "notes.txt"):
        (tmp_path / stray).write_text("not a frame")
    media = probe(tmp_path, frame_rate=4)
    frames = list(sample_frames(media, 2, 80))
    assert (media.duration, media.width, media.has_audio, find_subtitles(media)) == (3, 160, False, None)
    assert [(frame.time, burned_time(frame.image)) for frame in frames] == [(n / 2, n / 2) for n in range(6)]
    np.testing.assert_array_equal(next(fetch_frames(media, [2.5])), picture(2.5))
    assert probe(tmp_path, frame_rate=2).fingerprint != media.fingerprint
    with pytest.raises(InputError, match="--frame-rate"):
        probe(tmp_path)


def test_a_damaged_frame_in_a_folder_is_passed_over(tmp_path):
    for number in range(3):
        Image.fromarray(picture(number)).save(tmp_path / f"{number}.png")
    (tmp_path / "1.png").write_bytes(b"")
    assert [frame.time for frame in sample_frames(probe(tmp_path, frame_rate=1), 1, 960)] == [0, 0, 2]


@pytest.mark.parametrize(
    ("name", "duration", "size"),
    [
        ("anamorphic_64_45.mpg", 1.5, (501, 288)),
        ("audio_first_data_streams.mp4", 10.3, (480, 320)),
        ("av1_no_audio.mkv", 5, (640, 360)),
        ("cover_art_only.m4a", 2.2, (0, 0)),
        ("dolbyvision_rot90.mov", 0.1, (720, 1280)),
        ("embedded_srt.mkv", 1.2, (1080, 720)),
        ("hdr_hlg_hevc10.mov", 1, (640, 360)),
        ("mediarecorder_no_duration_chrome.webm", 7.6, (640, 480)),
        ("mpegts_start_1.5s.ts", 2.5, (1920, 1080)),
        ("rot90_iphone.mov", 1, (480, 640)),
        ("rot90_nonzero_start.mp4", 1.2, (720, 1280)),
        ("two_video_two_audio_subs.mp4", 13.1, (320, 180)),
        ("vfr_android_slowmo.mp4", 0.5, (1280, 720)),
        ("vp9_odd_161x121.webm", 1, (161, 121)),
    ],
)
def test_files_from_real_devices(shared_data, name, duration, size):
    media = probe(shared_data / "awkward" / name)
    frames = list(sample_frames(media, 2, 2000))
    assert (round(media.duration, 1), (media.width, media.height)) == (duration, size)
    assert len(frames) == pytest.approx(2 * duration if media.has_video else 0, abs=1)
    for frame, image in zip(frames, fetch_frames(media, [frame.time for frame in frames]), strict=True):
        assert image.shape == (size[1], size[0], 3)
        assert np.array_equal(image, frame.image)
    heard = sum(map(len, audio_blocks(media))) / 16_000
    assert heard == pytest.approx(duration if media.has_audio else 0, abs=0.3)
    assert bool(find_subtitles(media)) == ("srt" in name or "subs" in name)
