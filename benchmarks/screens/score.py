"""Score the actions that PRISM names in the recordings of record.py.

python benchmarks/screens/score.py FOLDER [tuning|held-out]

An action is right if its kind and its words are, and it comes in order.
Case and punctuation count only in what is typed.
"""

import json
import re
import sys
import time
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

from prism_video.actions.action import Action, Verb
from prism_video.actions.find import find_actions
from prism_video.media import probe, sample_frames
from prism_video.models.ocr import RapidReader
from prism_video.screen.deeds import FPS, LONGEST_SIDE
from prism_video.text.secrets import hidden

KINDS = {Verb.TURN_ON: "click", Verb.TURN_OFF: "click", Verb.SET: "pick", Verb.TYPE_SECRET: "secret"}
KINDS |= {Verb.SCROLL_DOWN: "scroll"}


def key(kind: str, words: str) -> str:
    """A field's name is left out, as not every field shows one."""
    typed = kind in ("type", "run")
    return f"{kind} {hidden(words) if typed else re.sub(r'[^a-z0-9>]', '', words.lower())}"


def true_key(step: str) -> str:
    kind, _, words = step.partition(" ")
    return key(
        kind, "" if kind == "secret" else words.partition(" in ")[0] if kind in ("type", "pick") else words
    )


def found_key(action: Action) -> str:
    return key(KINDS.get(action.verb, action.verb.name.lower()), " > ".join(action.words))


def main() -> None:
    reader, counts = RapidReader(), Counter[str]()
    for path in sorted(Path(sys.argv[1]).glob("*.json")):
        truth = json.loads(path.read_text())
        if sys.argv[2:] and truth["part"] not in sys.argv[2:]:
            continue
        started = time.perf_counter()
        actions = find_actions(
            sample_frames(probe(path.with_suffix(".mp4")), FPS, LONGEST_SIDE, grey=True), reader
        )
        true, found = [true_key(one["step"]) for one in truth["done"]], list(map(found_key, actions))
        print(f"{path.stem} ({time.perf_counter() - started:.1f} s)")
        counts.update(done=len(true), named=len(found))
        for outcome, first, last, start, end in SequenceMatcher(None, true, found, False).get_opcodes():
            if outcome == "equal":
                counts.update(right=last - first)
            else:
                print(f"  {true[first:last]} named as {found[start:end]}")
    right, done, named = counts["right"], counts["done"], counts["named"]
    print(f"Right: {right} of {done} ({right / done:.0%})")
    print(f"False: {named - right} of {named} ({1 - right / named:.0%})")


if __name__ == "__main__":
    main()
