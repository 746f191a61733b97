"""Save edits as they come, refuse those made on a stale view, and remember how to undo them."""

import threading
from collections import deque
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pydantic import BaseModel, Field

from prism_video.editing.derived import follow_edit, has_own_summary
from prism_video.editing.operations import Operation, Travel
from prism_video.errors import InputError
from prism_video.files import checksum
from prism_video.guide import Guide, Picture
from prism_video.store import update_guide
from prism_video.store.reading import load_baseline
from prism_video.web.failures import ConflictError
from prism_video.web.recordings import capture, find_recording

UNDO_DEPTH = 200


class Edit(BaseModel):
    revision: str = Field(description="Of the guide as the caller last saw it")
    operation: Operation
    amend: bool = Field(False, description="Replace the last edit, so that typing is undone in one go")


class Saved(BaseModel):
    revision: str
    step: int | None = Field(description="The index of the step that the edit made or changed")
    notice: str | None = None


def revision_of(guide: Guide) -> str:
    return checksum(guide.model_dump_json().encode())[:16]


@dataclass
class _History:
    """Valid while the stored guide is at `revision`; a rerun or an outside change ends it."""

    revision: str = ""
    undo: deque[Guide] = field(default_factory=lambda: deque(maxlen=UNDO_DEPTH))
    redo: deque[Guide] = field(default_factory=deque)


class Editor:
    def __init__(self) -> None:
        self._histories: dict[Path, _History] = {}
        self._lock = threading.Lock()

    def can_travel(self, directory: Path, revision: str) -> dict[str, bool]:
        history = self._history(directory, revision)
        return {"undo": bool(history.undo), "redo": bool(history.redo)}

    def save(self, directory: Path, edit: Edit) -> Saved:
        with self._lock:
            attempt = _Attempt(directory, edit, self._history(directory, edit.revision))
            revision = revision_of(update_guide(directory, attempt.change, attempt.pictures))
            self._histories[directory] = _History(revision, attempt.undo, attempt.redo)
        return Saved(revision=revision, step=attempt.step, notice=attempt.notice)

    def _history(self, directory: Path, revision: str) -> _History:
        history = self._histories.get(directory, _History())
        return history if history.revision == revision else _History()


class _Attempt:
    """One edit, on a copy of the history that is kept only if the write succeeds."""

    def __init__(self, directory: Path, edit: Edit, history: _History) -> None:
        self._directory, self._edit = directory, edit
        self.undo, self.redo = history.undo.copy(), history.redo.copy()
        self.pictures: dict[str, bytes] = {}
        self.step: int | None = None
        self.notice: str | None = None

    def change(self, current: Guide) -> Guide:
        edit = self._edit
        if revision_of(current) != edit.revision:
            raise ConflictError("This guide was changed somewhere else, so this edit was not saved.")
        if isinstance(edit.operation, Travel):
            return self._travel(current, edit.operation.op)
        if edit.amend and not self.undo:
            raise ConflictError("The edit to amend is no longer known, so this edit was not saved.")
        before = self.undo.pop() if edit.amend else current
        after, self.step = edit.operation.apply(before, partial(self._take_picture, before))
        baseline = load_baseline(self._directory) or before
        reworded = [step.text for step in before.steps] != [step.text for step in after.steps]
        if reworded and has_own_summary(before, baseline):
            self.notice = "The summary is in your own words: check that it still agrees."
        self.undo.append(before)
        self.redo.clear()
        return follow_edit(before, after, baseline)

    def _travel(self, current: Guide, way: str) -> Guide:
        ahead, behind = (self.undo, self.redo) if way == "undo" else (self.redo, self.undo)
        if not ahead:
            raise InputError(f"There is nothing to {way}.")
        behind.append(current)
        return ahead.pop()

    def _take_picture(self, guide: Guide, time: float) -> Picture | None:
        try:
            path, data = capture(find_recording(self._directory, guide), round(time, 3))
        except InputError:
            return None
        self.pictures[path] = data
        return Picture(time=time, path=path)
