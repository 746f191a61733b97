"""One thing done on a screen."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from prism_video.actions.boxes import Box


class Verb(Enum):
    CLICK = auto()
    CLICK_PLACE = auto()  # where nothing is drawn
    TURN_ON = auto()
    TURN_OFF = auto()
    CHOOSE = auto()  # through a menu
    OPEN_AND_CHOOSE = auto()  # from the menu of a button that has no label
    RIGHT_CLICK = auto()  # and choose
    SET = auto()  # from a list
    DRAG = auto()
    TYPE = auto()
    TYPE_SECRET = auto()  # into a field that shows dots
    RUN = auto()
    SCROLL_DOWN = auto()
    SCROLL_UP = auto()


@dataclass(frozen=True)
class Action:
    verb: Verb
    start: float
    end: float
    tick: int  # the moment that shows it best
    target: Box
    words: tuple[str, ...] = ()  # a label, a menu's path, or the lines that are typed
    field: str = ""  # the label of what is typed in or set
    context: Box | None = None  # what its picture should show besides
    score: float = 1.0  # how surely its words were read
    shown: float = 0.0  # the time of `tick`

    def shown_at(self, time: float) -> "Action":
        return replace(self, shown=time)
