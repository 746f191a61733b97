"""A drawn program and a drawn terminal, worked by a script and filmed ten times a second."""

import av
import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from prism_video.types import Frame

FPS, SIZE, ROW = 10, (960, 540), 28
FONT = ImageFont.load_default(16)
MENUS = {
    "File": ["New report", "Print preview", "Export", "Close all"],
    "View": ["Gridlines", "Zoom", "Ruler"],
}
PLACES = {
    "File": (30, 14),
    "View": (100, 14),
    "Lock cells": (470, 211),
    "Apply": (455, 392),
    "icon": (300, 60),
}
FIELDS = {"Title": 260, "Password": 310}
ARROW = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])


class Film:
    def __init__(self, dark=False):
        self.ground, self.ink = (40, 230) if dark else (245, 20)
        self.pictures = []

    def wait(self, seconds):
        for _ in range(round(seconds * FPS)):
            image = Image.new("L", SIZE, self.ground)
            self.draw(ImageDraw.Draw(image), len(self.pictures) / FPS)
            self.pictures.append(np.array(image))
        return self

    def frames(self):
        for index, picture in enumerate(self.pictures):
            yield Frame(index / FPS, cv2.imdecode(cv2.imencode(".jpg", picture)[1], cv2.IMREAD_GRAYSCALE))

    def save(self, path):
        with av.open(str(path), "w") as file:
            stream = file.add_stream("libx264", FPS, {"preset": "veryfast"}, width=SIZE[0], height=SIZE[1])
            for picture in self.pictures:
                file.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "gray")))
            file.mux(stream.encode())
        return path


class Program(Film):
    """It has a clock and a blinking caret, and with `inset` a corner that never stops changing."""

    def __init__(self, dark=False, pointer=1.0, inset=False):
        super().__init__(dark)
        self.scale, self.inset, self.at = pointer, inset, np.array([700.0, 150.0])
        self.menu, self.focus, self.tip, self.locked = None, None, False, False
        self.typed, self.results = dict.fromkeys(FIELDS, ""), []
        self.wait(0.5).move((150, 400)).move((650, 120))

    def move(self, place):
        start, self.tip = self.at, False
        for share in (0.1, 0.3, 0.55, 0.8, 0.95, 1):
            self.at = start + (np.array(place) - start) * share
            self.wait(0.1)
        return self.wait(0.4)

    def hover(self, name):
        self.move(PLACES[name]).tip = True
        return self.wait(1.5)

    def click(self, name):
        self.move(PLACES[name])
        self.menu = name if name in MENUS else None
        self.locked ^= name == "Lock cells"
        self.results += [name] * (name in ("Apply", "icon"))
        return self.wait(0.8)

    def choose(self, menu, item):
        self.click(menu).move((PLACES[menu][0] + 30, 44 + ROW * MENUS[menu].index(item)))
        self.menu, self.results = None, [*self.results, item]
        return self.wait(0.8)

    def type(self, field, text):
        self.focus = field
        for letter in text:
            self.wait(0.2).typed[field] += letter
        return self.wait(1)

    def undo(self):
        self.results.pop()
        return self.wait(1)

    def draw(self, pen, time):
        def write(place, text, fill=self.ink):
            pen.text(place, text, fill, FONT, "lm")

        for name in MENUS:
            write((PLACES[name][0] - 16, 14), name)
        write((860, 14), f"10:{int(time) // 60:02}:{int(time) % 60:02}")
        pen.ellipse((290, 50, 310, 70), self.ink)
        pen.rectangle((420, 203, 436, 219), self.ink if self.locked else None, self.ink)
        write((446, 211), "Lock cells")
        pen.rectangle((420, 378, 500, 406), None, self.ink)
        write((438, 392), "Apply")
        for name, y in FIELDS.items():
            write((330, y), f"{name}:")
            pen.rectangle((420, y - 16, 680, y + 16), None, self.ink)
            text = "" if name == "Password" else self.typed[name]
            end = 430 + (FONT.getlength(text) if text else 10 * len(self.typed[name]))
            write((430, y), text)
            for x in range(431, int(end), 10) if not text else ():
                pen.ellipse((x, y - 3, x + 6, y + 3), self.ink)
            if name == self.focus and time % 1 < 0.5:
                pen.line((end + 2, y - 10, end + 2, y + 10), self.ink)
        for row, result in enumerate(self.results):
            pen.rectangle((740, 80 + 60 * row, 940, 130 + 60 * row), 128)
            write((750, 105 + 60 * row), f"Done: {result}")
        if self.inset:
            shift = int(time * FPS) * 7 % 60
            pen.ellipse((20 + shift, 440, 100 + shift, 530), 128)
        if self.menu:
            left = PLACES[self.menu][0] - 24
            pen.rectangle((left, 30, left + 190, 32 + ROW * len(MENUS[self.menu])), self.ground, self.ink)
            for row, item in enumerate(MENUS[self.menu]):
                lit = left < self.at[0] < left + 190 and 0 <= self.at[1] - 31 - ROW * row < ROW
                pen.rectangle(
                    (left + 1, 31 + ROW * row, left + 189, 30 + ROW * (row + 1)), 120 if lit else self.ground
                )
                write((left + 20, 44 + ROW * row), item, 255 if lit else self.ink)
        if self.tip:
            x, y = self.at
            pen.rectangle((x, y + 26, x + 150, y + 52), self.ink)
            write((x + 8, y + 39), "A helpful hint", self.ground)
        pen.polygon([tuple(self.at + corner * self.scale) for corner in ARROW], 255, 0)


class Terminal(Film):
    """Its letters have one width, and its caret is a block."""

    PROMPT, PITCH = "ana@rig:~$ ", 11

    def __init__(self, dark=True):
        super().__init__(dark)
        self.lines = [*(f"backup of volume {name} is done" for name in "abcdef"), self.PROMPT]
        self.wait(1)

    def run(self, command, output=(), pasted=False):
        for letters in [command] if pasted else command:
            self.wait(0.1).lines[-1] += letters
        self.wait(0.6).lines += [*output, self.PROMPT]
        return self.wait(1.5)

    def draw(self, pen, time):
        for row, line in enumerate(self.lines):
            for column, letter in enumerate(line):
                pen.text((12 + self.PITCH * column, 20 + 22 * row), letter, self.ink, FONT, "ms")
        x, y = 7 + self.PITCH * len(self.lines[-1]), 22 * len(self.lines) - 17
        pen.rectangle((x, y, x + self.PITCH - 1, y + 19), self.ink)
