"""What is done on screen, as lines of evidence with their pictures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from prism_video.actions.action import Action, Verb
from prism_video.actions.boxes import Box, union
from prism_video.actions.find import find_actions
from prism_video.actions.ink import text_lines
from prism_video.evidence.remarks import Deed
from prism_video.guide import Mark, Picture, Quote, Style
from prism_video.media import Media, sample_frames
from prism_video.media.picture import Size, shrink
from prism_video.screen.reading import Screen
from prism_video.tags import Role
from prism_video.text.secrets import hidden, holds_secret, names_a_secret, secrets_in
from prism_video.text.titles import short_title
from prism_video.types import Cue, Frame
from prism_video.vision.frames import Frames

FPS, LONGEST_SIDE = 10, 1920
RESTLESS = 0.05  # the share of pixels that change in a usual second; more is a camera's picture
FLAT = 0.7  # the share of pixels that equal their neighbours
SOME_LINES = 6
LEAST_CROP = 0.42  # of the screen's width
TALLEST_CROP = 0.55  # of its height
SURE, UNNAMED = 0.9, 0.45

# Each way of telling an action: without a field's name, and with one.
_WORDINGS = {
    Verb.CLICK: ("Click {}", ""),
    Verb.TURN_ON: ("Turn on {}", ""),
    Verb.TURN_OFF: ("Turn off {}", ""),
    Verb.CHOOSE: ("Choose {}", ""),
    Verb.OPEN_AND_CHOOSE: ("Open the menu that is pictured, and choose {}", ""),
    Verb.RIGHT_CLICK: ("Right-click as pictured, and choose {}", ""),
    Verb.SET: ("Choose {} from the list", "Choose {} in {}"),
    Verb.TYPE: ("Type {}", "Type {} in {}"),
    Verb.RUN: ("Run {}", ""),
    Verb.TYPE_SECRET: ("Type the password in the marked field", "Type the password in {1}"),
    Verb.CLICK_PLACE: ("Click the marked place", ""),
    Verb.DRAG: ("Drag across the marked area", ""),
    Verb.SCROLL_DOWN: ("Scroll down", ""),
    Verb.SCROLL_UP: ("Scroll up", ""),
}
_NEW_STEP = {
    Verb.CHOOSE: 0.97,
    Verb.RUN: 0.97,
    Verb.RIGHT_CLICK: 0.9,
    Verb.OPEN_AND_CHOOSE: 0.9,
    Verb.DRAG: 0.9,
}
_TELLING = (Verb.RUN, Verb.CHOOSE, Verb.SET, Verb.CLICK, Verb.TURN_ON, Verb.TURN_OFF)  # of a real screen
_SCROLLS = (Verb.SCROLL_DOWN, Verb.SCROLL_UP)
_OPENS, _SHUTS = {"\ue000": "control", "\ue001": "code"}, "\ue002"  # marks that no screen's text can hold


def watch(screen: Screen) -> list[Action]:
    """Nothing, unless the video is a recording of a screen. Its actions may be what shows that it is."""
    frames, media = screen.frames, screen.frames.media
    if not media.has_video or np.median(frames.scan.motion) > RESTLESS:
        return []
    if not screen.shows_software and not _is_drawn(frames):
        return []

    def played() -> Iterator[Frame]:
        for index, frame in enumerate(sample_frames(media, FPS, LONGEST_SIDE, grey=True)):
            if not index % FPS:
                frames.meter.report("actions", index / FPS, media.duration)
            yield frame

    with frames.meter.timed("actions"):
        actions = find_actions(played(), screen.reader)
    frames.meter.report("actions", media.duration, media.duration)
    screen.operated = sum(action.verb in _TELLING and bool(action.words) for action in actions) > 1
    return actions if screen.shows_software else []


def _is_drawn(frames: Frames) -> bool:
    """Whether it shows several lines of text on flat colour, as no camera does."""
    samples = np.linspace(0, len(frames.scan) - 1, 5).astype(int).tolist()
    return any(
        (picture[:, 2:] == picture[:, :-2]).mean() > FLAT and len(text_lines(picture)) >= SOME_LINES
        for picture in (frames.images[sample][..., 1].copy() for sample in samples)
    )


def deeds_of(actions: Sequence[Action], media: Media, spoken_secrets: Sequence[str] | None) -> list[Deed]:
    """With None for the secrets that the narrator gave away, none is taken out."""
    size = shrink((media.width, media.height), (LONGEST_SIDE, LONGEST_SIDE)) if actions else (0, 0)
    if spoken_secrets is None:
        return [_deed(action, (), size) for action in actions]
    found = [list(_secrets_of(action, spoken_secrets)) for action in actions]
    known = [secret for secrets in found for secret in secrets]
    return [
        _deed(replace(action, words=tuple(hidden(words, known) for words in action.words)), secrets, size)
        for action, secrets in zip(actions, found, strict=True)
    ]


def _secrets_of(action: Action, spoken: Sequence[str]) -> Iterator[str]:
    for words in action.words:
        yield from [words] if action.verb is Verb.TYPE and names_a_secret(action.field) else secrets_in(words)
        yield from (word for word in words.split() if holds_secret(word, spoken))


def _deed(action: Action, secrets: Sequence[str], size: Size) -> Deed:
    text, styles = _worded(action)
    typed = action.verb in (Verb.TYPE, Verb.RUN)
    score = action.score * SURE if action.words or action.field else UNNAMED
    start, end = round(action.start, 2), round(action.end, 2)
    return Deed(
        quote=Quote(source="screen", start=start, end=end, text=text, score=round(score, 2)),
        role=Role.ACTION,
        wording=f"{text}.",
        title=short_title(text),
        commands=True,
        doubted=score == UNNAMED and action.verb not in _SCROLLS,
        new_step=_NEW_STEP.get(action.verb, 0.3),
        main=1.0 if action.verb in _NEW_STEP else 0.6 if typed or action.field else 0.3,
        styles=styles,
        secrets=tuple(Cue(start, end, secret) for secret in secrets),
        names=(*action.words, *filter(None, [action.field])),
        typed=action.words if typed else (),
        picture=Picture(time=round(action.shown, 3), path="", marks=_marks(action, size)),
    )


def _worded(action: Action) -> tuple[str, tuple[Style, ...]]:
    control, code = _OPENS
    if action.verb in (Verb.TYPE, Verb.RUN):
        *first, last = (code + line + _SHUTS for line in action.words)
        words = f"{', '.join(first)} and {last}, one to a line," if first else last
    else:
        words = control + " > ".join(action.words) + _SHUTS if action.words else "the marked button"
    plain, with_field = _WORDINGS[action.verb]
    marked = (
        (with_field if action.field else plain).format(words, control + action.field + _SHUTS).rstrip(",")
    )
    text, styles = "", []
    for part in marked.split(_SHUTS):
        before, opener, inside = part.partition(code if code in part else control)
        text += before + inside
        if inside:
            span = {"start": len(text) - len(inside), "end": len(text)}
            styles.append(Style.model_validate({"kind": _OPENS[opener], **span}))
    return text, tuple(styles)


def _marks(action: Action, size: Size) -> tuple[Mark, ...]:
    """The target boxed, in a crop that holds its menu or its window if that is not the whole screen."""
    width, height = size

    if action.verb in _SCROLLS:
        return ()
    target = action.target.grown(height / 150)
    context = action.context if action.context and action.context.area < width * height / 2 else target
    wanted = union([target, context]).grown(height / 40)
    reach = round(TALLEST_CROP * height)  # of a long menu, the part around the target
    top = max(wanted.top, min(target.centre[1] - reach // 2, wanted.bottom - reach))
    wanted = union([target, wanted._replace(top=top, bottom=min(wanted.bottom, top + reach))])
    across = min(width, max(wanted.width, wanted.height, round(LEAST_CROP * width)))
    down = min(height, max(wanted.height, round(across * height / width)))
    left, top = (
        min(max(0, middle - side // 2), whole - side)
        for middle, side, whole in zip(wanted.centre, (across, down), size, strict=True)
    )
    return mark_of("box", target, size), mark_of("crop", Box(left, top, left + across, top + down), size)


def mark_of(kind: Literal["box", "crop", "blur"], box: Box, size: Size) -> Mark:
    x1, y1, x2, y2 = np.clip(np.array(box) / (*size, *size), 0, 1).round(4).tolist()
    return Mark(kind=kind, x1=x1, y1=y1, x2=x2, y2=y2)
