"""A line of evidence together with how it was read."""

from dataclasses import dataclass

from prism_video.evidence.lines import Line
from prism_video.tags import Role


@dataclass(frozen=True, kw_only=True)
class Remark(Line):
    role: Role
    wording: str  # as it reads in a guide; empty where it only supports the remark before it
    title: str = ""  # a few of its words that could name a step
    task: str = ""  # or the whole guide
    goal: float = 0.0  # how likely it is to do that
    things: tuple[str, ...] = ()  # that must be at hand
    commands: bool = False  # the wording is an order
    depends: bool = False  # it must stay with the remark before it
    correcting: bool = False  # and puts that one in doubt
    new_step: float = 0.5  # how likely a step starts here
    main: float = 0.0  # and that it is its step's main action
