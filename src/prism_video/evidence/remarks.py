"""A line of evidence together with how it was read."""

from dataclasses import dataclass

from prism_video.evidence.lines import Line
from prism_video.guide import Picture, Style
from prism_video.tags import Role
from prism_video.types import Cue


@dataclass(frozen=True, kw_only=True)
class Remark(Line):
    role: Role
    wording: str  # as it reads in a guide; empty where it only supports the remark before it
    styles: tuple[Style, ...] = ()
    title: str = ""  # a few of its words that could name a step
    task: str = ""  # or the whole guide
    goal: float = 0.0  # how likely it is to do that
    things: tuple[str, ...] = ()  # that must be at hand
    commands: bool = False  # the wording is an order
    depends: bool = False  # it must stay with the remark before it
    correcting: bool = False  # and puts that one in doubt
    doubted: bool = False  # its step must be reviewed, however sure the rest is
    clarity: float = 1.0  # how likely it is to be neither garbled nor wrongly cut
    new_step: float = 0.5  # how likely a step starts here
    main: float = 0.0  # and that it is its step's main action
    secrets: tuple[Cue, ...] = ()  # that were taken out of it


@dataclass(frozen=True, kw_only=True)
class Deed(Remark):
    """Something that is done on a computer's screen."""

    picture: Picture
    names: tuple[str, ...] = ()  # the labels that it is told by, and what is typed
    typed: tuple[str, ...] = ()
