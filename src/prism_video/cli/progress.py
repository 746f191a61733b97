"""Progress bars on stderr."""

import threading

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

_NAMES = {
    "speech": "Listening",
    "frames": "Scanning frames",
    "screen": "Reading the screen",
    "actions": "Following the pointer",
    "captions": "Describing pictures",
    "anchor": "Matching pictures",
    "windows": "Describing windows",
    "write": "Writing",
    "save": "Saving pictures",
}


class Bars:
    """One bar a stage. Where stderr is not a terminal, one line a stage."""

    def __init__(self) -> None:
        self.console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
        columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeElapsedColumn())
        live = self.console.is_terminal
        self.display = Progress(
            *columns, console=self.console, transient=True, redirect_stdout=False, disable=not live
        )
        self._tasks: dict[str, TaskID] = {}
        self._lock = threading.Lock()

    def say(self, text: str) -> None:
        """Print a line. Control characters in a file name or a title must not reach the terminal."""
        self.console.print("".join(character if character.isprintable() else " " for character in text))

    def start(self, name: str) -> None:
        with self._lock:
            while self._tasks:
                self.display.remove_task(self._tasks.popitem()[1])
        self.say(name)

    def report(self, stage: str, done: float, total: float | None) -> None:
        with self._lock:
            if stage not in self._tasks:
                size = f" ({total / 1e6:,.0f} MB)" if stage.startswith("download") and total else ""
                name = _NAMES.get(stage, stage.replace("download", "Downloading", 1)) + size
                self._tasks[stage] = self.display.add_task(f"  {name}")
                if self.display.disable:
                    self.say(f"  {name}")
            self.display.update(self._tasks[stage], completed=done, total=total)
