"""A label together with what writing a step needs to know of it."""

from dataclasses import dataclass, replace
from typing import Literal

from prism_video.guide import Label
from prism_video.text.english import bare

# An action can open a step. A caution or a detail belongs with the action beside it.
Role = Literal["action", "caution", "detail"]


@dataclass(frozen=True)
class Remark:
    label: Label  # the evidence, word for word
    wording: str  # the same as it reads in a step
    role: Role = "action"
    command: str = ""  # the wording from its verb on, when it is a command
    joiner: str | None = None  # what tied it to the clause before; None when it opens a sentence
    dependent: bool = False  # it must stay with the remark before it
    firm: bool = False  # a plain command on a specific verb: enough to carry a step
    withdrawn: bool = False  # taken back, or shown as a mistake: it never names a step

    @property
    def start(self) -> float:
        return self.label.start

    @property
    def end(self) -> float:
        return self.label.end

    @property
    def moves_on(self) -> bool:
        """Whether its first words mark a new stage of the work."""
        return any(bare(word) in ("now", "next", "okay", "finally") for word in self.label.text.split()[:3])

    def dropped(self, reason: str) -> "Remark":
        return replace(self, label=self.label.dropped(reason))

    def relabelled(self, **changes: object) -> "Remark":
        return replace(self, label=self.label.model_copy(update=changes))
