"""Make demo.mp4: a short lesson on repotting a plant, drawn with Pillow and spoken by Piper.

    pip install av pillow huggingface_hub piper-tts
    python demo/make_demo.py

The voice, en_US-ljspeech-medium from rhasspy/piper-voices, downloads on first use.
"""

import math
from pathlib import Path

import av
import drawing as draw
import numpy as np
from drawing import INK, TABLE, Stage
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
FPS = 20
LEAD_IN, PAUSE = 0.4, 0.7  # seconds of silence around each line


def ease(fraction):
    return 0.5 - 0.5 * math.cos(math.pi * min(1, max(0, fraction)))


def card(time, words):
    stage = Stage("#f7f0df")
    stage.oval("#dcebcf", 330, 370, 280)
    with stage.at(330, 610):
        with stage.at(0, -200):
            draw.plant(stage, time)
        draw.pot(stage)
    for row, line in enumerate(words):
        stage.text(INK, 680, 320 + 100 * row, 84, line, "lm")
    return stage


def greeting(time, done):
    return card(time, ("How to repot", "a plant"))


def gravel(time, done):
    stage = Stage("#e3ecf1")
    draw.table(stage, (560, 190))
    with stage.at(560, TABLE, scale=1.7):
        draw.cut_pot(stage, gravel=0.2 + 0.8 * ease(1.5 * done))
    draw.shower(stage, time, ("#8d949b", "#6f777f", "#b4bac0"), (610, 190), (560, 530), 70, (14, 11), 16)
    with stage.at(625, 185, -22 + 2 * math.sin(3 * time)):
        for number in range(9):
            stage.oval(("#8d949b", "#6f777f")[number % 2], 24 + 21 * number, -8 - number % 3 * 7, 16, 13)
        stage.shape("#e5b53a", *draw.arc(110, -4, 115, 76, 0, 180))
        with stage.at(180, 24, 14):
            draw.hand(stage)
    return stage


def lift(time, done):
    stage = Stage("#fbe9d0")
    draw.table(stage, (600, 110))
    with stage.at(600, 440 - 150 * ease(1.8 * done)):
        draw.root_ball(stage, time)
        draw.plant(stage, time)
        with stage.at(-14, -26, 8, 0.9):
            draw.hand(stage)
    with stage.at(600, TABLE, scale=0.85):
        draw.pot(stage, draw.PLASTIC, filled=False)
    return stage


def loosen(time, done):
    stage = Stage("#7fa99b")
    with stage.at(640, 230, scale=2.1):
        draw.plant(stage, time)
        draw.root_ball(stage, time, loose=0.4 + 0.6 * ease(done))
    draw.shower(stage, time, (draw.SOIL,), (640, 500), (640, 740), 190, (5, 5), 18)
    with stage.at(790 + 12 * math.sin(4 * time), 440, 18, 1.3):
        draw.hand(stage)
    return stage


def fill(time, done):
    stage = Stage("#eef0d5")
    draw.table(stage, (600, 130), (220, 140))
    stage.shape("#b98b55", (115, 350), (325, 350), (345, TABLE), (95, TABLE))
    stage.shape(draw.SOIL, *draw.arc(220, 352, 100, 44, 180, 360))
    stage.box("#a17442", 106, 346, 334, 380)
    stage.oval("#f7f0df", 220, 490, 62)
    with stage.at(220, 522, scale=0.25):
        draw.plant(stage, 0)
    with stage.at(600, TABLE, scale=1.25):
        draw.cut_pot(stage, soil=0.3 + 0.7 * ease(1.3 * done))
        with stage.at(0, -180, scale=0.9):
            draw.root_ball(stage, time)
            draw.plant(stage, time)
    draw.shower(stage, time, (draw.SOIL, "#6b4a35"), (750, 290), (690, 440), 22, (6, 6), 40)
    with stage.at(745, 292, -22 + 3 * math.sin(3 * time)):
        draw.trowel(stage)
        with stage.at(235, -6, 16):
            draw.hand(stage)
    return stage


def water(time, done):
    stage = Stage("#d5eef2")
    draw.table(stage, (470, 130))
    with stage.at(470, TABLE):
        with stage.at(0, -200):
            draw.plant(stage, time)
        draw.pot(stage)
    draw.shower(stage, time, ("#3a9bd8", "#6fc0ee"), (700, 235), (500, 405), 60, (4, 8), 90)
    with stage.at(710, 230, -26 + 3 * math.sin(2 * time), 1.1):
        draw.watering_can(stage)
    stage.line(INK, 68, (400, 662), (880, 662))
    stage.text("#ffffff", 640, 662, 42, "Water with 500 ml")
    return stage


def rest(time, done):
    stage = Stage("#fdf1c9")
    draw.window(stage, time)
    draw.table(stage, (560, 120))
    with stage.at(420 + 140 * ease(3 * done), TABLE, scale=0.95):
        with stage.at(0, -200):
            draw.plant(stage, time)
        draw.pot(stage)
    return stage


def goodbye(time, done):
    return card(time, ("Thanks for", "watching!"))


SCRIPT = (
    (greeting, "Hello, and welcome back! Today I will show you how to repot a plant."),
    (gravel, "First, pour 3 centimeters of gravel into the new pot."),
    (lift, "Next, carefully lift the plant out of its old pot."),
    (loosen, "Gently loosen the roots with your fingers."),
    (fill, "Set the plant in the new pot, and fill the gaps with fresh soil."),
    (water, "Then slowly pour 500 milliliters of water over the soil."),
    (rest, "Finally, place the pot near a sunny window. Do not add fertilizer for the first month."),
    (goodbye, "Thanks for watching, and remember to subscribe!"),
)


def narrate(voice, line):
    """The line with silence around it, a whole number of frames long."""
    rate = voice.config.sample_rate
    pieces = [np.zeros(round(LEAD_IN * rate))]
    for sentence in voice.synthesize(
        line, SynthesisConfig(length_scale=1.12, noise_scale=0.3, noise_w_scale=0, volume=0.8)
    ):
        pieces += [sentence.audio_float_array, np.zeros(rate // 4)]
    sound = np.concatenate(pieces).astype(np.float32)
    frames = round((len(sound) / rate + PAUSE - 0.25) * FPS)
    return np.pad(sound, (0, round(frames * rate / FPS) - len(sound))), frames


def main():
    config = hf_hub_download("rhasspy/piper-voices", f"{VOICE}.json")
    voice = PiperVoice.load(hf_hub_download("rhasspy/piper-voices", VOICE), config)
    with av.open(Path(__file__).with_name("demo.mp4"), "w", options={"movflags": "+faststart"}) as file:
        video = file.add_stream("libx264", FPS, {"crf": "27", "tune": "animation", "g": str(4 * FPS)})
        video.codec_context.width, video.codec_context.height = draw.WIDTH, draw.HEIGHT
        video.colorspace = video.color_primaries = video.color_trc = 1  # BT.709
        audio = file.add_stream("aac", voice.config.sample_rate, layout="mono", bit_rate=56_000)
        for scene, line in SCRIPT:
            sound, frames = narrate(voice, line)
            samples = av.AudioFrame.from_ndarray(sound[None], "fltp", "mono")
            samples.sample_rate = voice.config.sample_rate
            file.mux(audio.encode(samples))
            for number in range(frames):
                stage = scene(number / FPS, number / frames)
                stage.text("#26382fb0", 20, 22, 20, "PRISM demo", "lm")
                frame = av.VideoFrame.from_image(stage.picture())
                file.mux(video.encode(frame.reformat(format="yuv420p", dst_colorspace="ITU709")))
        file.mux(video.encode() + audio.encode())


if __name__ == "__main__":
    main()
