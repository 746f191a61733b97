"""An item may ask for several things at once. It is seen only if each of them is."""

import re
from collections.abc import Sequence

from prism_video.protocols import TextEncoder
from prism_video.text.facts import negation_count
from prism_video.text.stems import content_stems, is_content, stem, tokens
from prism_video.text.verbs import known_base

MIN_LIKENESS = 0.5  # the cosine between two words that may mean the same

_JOINT = re.compile(r"(?:[,;] | )(?:and then|and|then) (?!a half)|[,;] ")


def unseen_parts(item: str, said: Sequence[str], encoder: TextEncoder) -> tuple[str, ...]:
    """The parts of which no word, and none like it, is among those said."""
    parts = [part for part in _JOINT.split(item.rstrip(".")) if content_stems(part)]
    if len(parts) < 2 or negation_count(item) or " or " in item:
        return ()
    heard = list(dict.fromkeys(word for text in said for word in tokens(text) if is_content(word)))
    stems = set(map(stem, heard))
    unseen = []
    for part in parts:
        words = [word for word in tokens(part) if is_content(word)]
        if part is parts[-1] and len(parts[0].split()) == 1 and known_base(tokens(parts[0])[0]):
            words = words[:1]  # in "wash and dry the pot", the pot belongs to both
        if stems.isdisjoint(map(stem, words)) and (
            not heard or (encoder.embed_texts(words) @ encoder.embed_texts(heard).T).max() < MIN_LIKENESS
        ):
            unseen.append(part)
    return tuple(unseen) if len(unseen) < len(parts) else ()
