"""Record the tasks of tasks.toml in real programs, each with the list of what was done.

    /usr/bin/python3 benchmarks/screens/record.py FOLDER [TASK...]

It needs Debian's own Python with python3-pyatspi, which finds each control by its label, and these packages:
xvfb xdotool openbox dbus-x11 at-spi2-core libatk-adaptor ffmpeg dmz-cursor-theme
breeze-cursor-theme gnome-themes-extra libreoffice-gtk3, and the programs that the tasks name.
"""

import json
import os
import random
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
NOTES = "".join(f"{n}. Check valve {n} with the spanner, and replace its gasket.\n" for n in range(1, 140))
NO_ACTIONS = ("hover", "key", "focus")


def main() -> None:
    folder, names = Path(sys.argv[1]).resolve(), sys.argv[2:]
    tasks = tomllib.loads((HERE / "tasks.toml").read_text())["task"]
    if os.environ.get("RECORDING"):
        return record(next(task for task in tasks if task["name"] == names[0]), folder)
    folder.mkdir(parents=True, exist_ok=True)
    for task in (task for task in tasks if not names or task["name"] in names):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
            screen = ["xvfb-run", "-a", "-s", f"-screen 0 {task['size']}x24", "dbus-run-session"]
            command = [*screen, sys.executable, Path(__file__).resolve(), folder, task["name"]]
            session = subprocess.Popen(
                command, env=prepare(task, Path(home)), cwd=home, start_new_session=True
            )
            print(task["name"], "failed" if session.wait() else "recorded", flush=True)
            subprocess.run(["pkill", "-KILL", "-s", str(session.pid)])
    return None


def prepare(task: dict[str, Any], home: Path) -> dict[str, str]:
    """Fills a fresh home folder, and returns the programs' environment."""
    theme, size = task.get("pointer", ("Adwaita", 24))
    files = {
        "notes.txt": NOTES,
        "orders.html": (HERE / "orders.html").read_text(),
        ".bashrc": "PS1='tech@bench:\\w$ '\n",
        ".config/gtk-3.0/settings.ini": (
            f"[Settings]\ngtk-cursor-theme-name={theme}\ngtk-cursor-theme-size={size}\n"
        ),
        ".config/libreoffice/4/user/registrymodifications.xcu": (
            '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
            '<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay">'
            "<value>false</value></prop></item></oor:items>"
        ),
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    return {
        "PATH": "/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "SHELL": "/bin/bash",
        "HOME": str(home),
        "RECORDING": "1",
        "XCURSOR_THEME": theme,
        "XCURSOR_SIZE": str(size),
        "GTK_THEME": "Adwaita:dark" if task.get("dark") else "Adwaita",
        "GDK_DPI_SCALE": str(1 + (task.get("scale", 1) - 1) / 2),
        "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        "ACCESSIBILITY_ENABLED": "1",
        "SAL_USE_VCLPLUGIN": "gtk3",
    }


def record(task: dict[str, Any], folder: Path) -> None:
    quiet: Any = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.Popen(["openbox"], **quiet)
    user = User(task["name"])
    time.sleep(0.5)
    subprocess.Popen(shlex.split(task["command"]), **quiet)
    verb, _, first = task["steps"][0].partition(" ")
    time.sleep(6)  # LibreOffice starts twice in a new home folder
    if verb != "run":
        user.find(first.split(" > ")[0] if verb in ("choose", "click") else "File", patience=40)
    if not task.get("windowed"):
        time.sleep(1)
        xdotool("getactivewindow", "windowmove", 0, 0, "windowsize", "100%", "97%")
    time.sleep(1.5)

    grab = [
        "-f",
        "x11grab",
        "-framerate",
        task["fps"],
        "-video_size",
        task["size"],
        "-i",
        os.environ["DISPLAY"],
    ]
    if task.get("inset"):  # as a webcam would be
        inset = "[1]scale=240:-2[inset];[0][inset]overlay=W-w-16:H-h-40:shortest=1"
        grab += [
            "-stream_loop",
            -1,
            "-i",
            HERE.resolve().parents[1] / "demo/demo.mp4",
            "-filter_complex",
            inset,
            "-an",
        ]
    encode = ["-c:v", "libx264", "-preset", "superfast", "-crf", 25, "-pix_fmt", "yuv420p", "-r", task["fps"]]
    video = folder / f"{task['name']}.mp4"
    recorder = subprocess.Popen(
        list(map(str, ["ffmpeg", "-v", "error", "-y", *grab, *encode, video])), stdin=subprocess.DEVNULL
    )
    started, done = time.monotonic(), []
    try:
        time.sleep(1)
        for step in task["steps"]:
            user.do(step)
            if not step.startswith(NO_ACTIONS):
                done.append({"time": round(time.monotonic() - started, 1), "step": step})
            time.sleep(user.chance.uniform(0.7, 1.4))
    finally:
        recorder.send_signal(signal.SIGINT)
        recorder.wait()
    video.with_suffix(".json").write_text(json.dumps({"part": task["part"], "done": done}, indent=1))


def xdotool(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True)


class User:
    """Moves the pointer along uneven curves, and types at an uneven pace."""

    def __init__(self, seed: str) -> None:
        self.chance, self.at = random.Random(seed), complex(500, 400)
        xdotool("mousemove", 500, 400)

    def do(self, step: str) -> None:
        verb, _, rest = step.partition(" ")
        words, _, where = rest.partition(" in ") if verb in ("type", "pick") else (rest, "", "")
        if verb == "choose":
            for depth, label in enumerate(words.split(" > ")):
                if depth == 1:  # or it would brush the next title in the bar, and open that menu
                    self.move(self.at + 22j, bend=0)
                self.click(self.find(label, "menu"), sideways_first=depth > 1)
        elif verb == "pick":
            self.click(self.find(where, "combo box"))
            self.click(self.find(words, "menu item"))
        elif verb in ("click", "focus"):
            self.click(self.find(words, "button|check box|page tab$|cell|icon|link|entry"))
        elif verb == "hover":
            self.move(self.find(words))
            time.sleep(1.5)
        elif verb == "scroll":
            self.move(complex(700, 350))
            xdotool("click", "--repeat", 5, "--delay", 110, 5)
        elif verb == "key":
            xdotool("key", words)
        else:
            pauses = (
                ("key", "--delay", 0, f"U{ord(letter):04X}", "sleep", self.chance.uniform(0.05, 0.2))
                for letter in words
            )
            for pause in pauses:
                xdotool(*pause)
            if verb == "run":
                xdotool("sleep", 0.4, "key", "Return")

    def click(self, target: complex, sideways_first: bool = False) -> None:
        if sideways_first:  # or the submenu would close on the way
            self.move(complex(target.real, self.at.imag), bend=0.01)
        self.move(target, bend=0.03 if sideways_first else 0.12)
        xdotool(
            "sleep", self.chance.uniform(0.2, 0.7), "mousedown", 1, "sleep", 0.09, "mouseup", 1, "sleep", 0.45
        )

    def move(self, target: complex, bend: float = 0.12) -> None:
        way, ticks = target - self.at, 12 + int(abs(target - self.at) ** 0.5 * self.chance.uniform(0.6, 1.2))
        bow, words = way * 1j * self.chance.uniform(-bend, bend), []
        for tick in range(1, ticks + 1):
            share = (tick / ticks) ** 2 * (3 - 2 * tick / ticks)
            point = self.at + way * share + bow * 4 * share * (1 - share)
            words += ["mousemove", round(point.real), round(point.imag), "sleep", 0.016]
        xdotool(*words)
        self.at = target

    def find(self, label: str, role: str = "", patience: float = 6) -> complex:
        """Somewhere on the showing control with this label, in the newest window that has one."""
        import pyatspi

        def plain(text: str) -> str:
            return re.sub(r"\W", "", text.lower())

        def showing(node: Any) -> Iterator[Any]:
            for child in node if node.childCount < 300 else ():
                if child and child.getState().contains(pyatspi.STATE_SHOWING):
                    yield child
                    yield from showing(child)

        def names(node: Any) -> list[str]:
            labels = (
                one for one in node.getRelationSet() if one.getRelationType() == pyatspi.RELATION_LABELLED_BY
            )
            return [plain(node.name), *(plain(one.getTarget(0).name) for one in labels)]

        deadline = time.monotonic() + patience
        while time.monotonic() < deadline:
            for window in reversed(
                [window for program in pyatspi.Registry.getDesktop(0) for window in program]
            ):
                found = [
                    one
                    for one in showing(window)
                    if re.search(role, one.getRoleName()) and plain(label) in names(one)
                ]
                if found:
                    box = found[0].queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
                    across = min(box.width, 110) * self.chance.uniform(0.3, 0.7)
                    return complex(box.x + across, box.y + box.height * self.chance.uniform(0.35, 0.65))
            time.sleep(0.2)
        seen = {
            one.name
            for program in pyatspi.Registry.getDesktop(0)
            for window in program
            for one in showing(window)
        }
        raise SystemExit(f"No control is labelled {label}. These are: {sorted(seen)}")


if __name__ == "__main__":
    main()
