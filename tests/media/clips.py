"""Small videos with the time burned into every picture, and a beep at known seconds."""

from fractions import Fraction

import av
import numpy as np

BITS, BAR, HEIGHT = 20, 8, 48
RATE = 48_000
BEEPS = (1.0, 4.0)


def picture(seconds, scale=1):
    """Hundredths of a second as bars, above a strip that is red on the left and blue on the right."""
    bits = (round(seconds * 100) >> np.arange(BITS)) & 1
    image = np.zeros((HEIGHT, BITS * BAR, 3), np.uint8)
    image[:32] = np.repeat(bits * 255, BAR)[None, :, None]
    image[32:, :80, 0] = image[32:, 80:, 2] = 220
    return image.repeat(scale, 0).repeat(scale, 1)


def burned_time(image):
    height, width, _ = image.shape
    bars = image[height // 3, ((np.arange(BITS) + 0.5) * width / BITS).astype(int), 1] > 128
    return int(bars @ (1 << np.arange(BITS))) / 100


def beep_times(blocks):
    loud = np.flatnonzero(np.abs(np.concatenate(list(blocks))) > 0.1)
    return (loud[np.diff(loud, prepend=-(10**9)) > 4000] / 16_000).tolist()


def write_clip(
    path,
    times=tuple(n / 25 for n in range(150)),
    *,
    codec="libx264",
    options=None,
    sound=None,
    sound_from=0.0,
    start=0.0,
    format=None,
    muxer=None,
    tick=Fraction(1, 25),
    draw=picture,
    prepare=None,
):
    """`start` shifts the stored timestamps. `prepare` adjusts the video stream before it opens."""
    with av.open(f"file:{path}", "w", format, container_options=muxer or {}) as file:
        video = file.add_stream(codec, 25, {"g": "40"} | (options or {}), time_base=tick)
        video.codec_context.height, video.codec_context.width, _ = draw(0).shape
        video.codec_context.thread_count = 1
        audio = file.add_stream(sound, RATE, layout="stereo") if sound else None
        if prepare:
            prepare(video)
        packets = []
        for time in times:
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(draw(time)), "rgb24")
            frame.pts, frame.time_base = round((start + time) / tick), tick
            packets += video.encode(frame)
        packets += video.encode()
        if audio:
            clock = np.arange(round(sound_from * RATE), 6 * RATE) / RATE
            wave = (
                0.5
                * np.sin(2 * np.pi * 880 * clock)
                * sum((at <= clock) & (clock < at + 0.2) for at in BEEPS)
            )
            frame = av.AudioFrame.from_ndarray(np.stack([wave, wave]).astype(np.float32), "fltp", "stereo")
            frame.sample_rate, frame.time_base = RATE, Fraction(1, RATE)
            frame.pts = round((start + sound_from) * RATE)
            packets += audio.encode(frame) + audio.encode()
        file.mux(sorted(packets, key=lambda packet: (packet.dts or 0) * packet.time_base))
    return path
