"""The list of what must be at hand."""

import re
from collections.abc import Sequence

from prism_video.evidence.plan import Note
from prism_video.evidence.remarks import Remark
from prism_video.tags import Role
from prism_video.text.facts import amounts, content, terms
from prism_video.text.sentences import capitalized
from prism_video.text.titles import is_limited

_POINTER = re.compile(
    r"^(?:(?:the|your|my|our|some(?: more| of)?|more|this|these|that|those|all(?: of)?) )+", re.IGNORECASE
)


def is_only_a_list(remark: Remark) -> bool:
    """Whether the list of needs says all that the remark does."""
    listed = set(amounts(" ; ".join(remark.things)))
    whole = bool(remark.things) and listed.issuperset(amounts(remark.wording))
    return remark.role is Role.NEED and whole and not remark.depends and not is_limited(remark.wording)


def gather_needs(lines: Sequence[Remark]) -> tuple[Note, ...]:
    """Each thing once, in order of mention. Amounts given in two places are not a total, so both stand."""
    needs: list[Note] = []
    for number, remark in enumerate(lines):
        for thing in () if remark.left_out else remark.things:
            name = capitalized(_POINTER.sub("", thing))
            if amounts(name) and not content(terms(name)):  # an overlay such as "500 ml" names nothing
                continue
            same = next((at for at, need in enumerate(needs) if _same(need.text, name)), None)
            if same is None:
                needs.append(Note(name, (number,)))
            else:
                known = needs[same]
                fuller = amounts(name) and not amounts(known.text)
                needs[same] = Note(name if fuller else known.text, (*known.cites, number))
    return tuple(needs)


def _same(known: str, name: str) -> bool:
    """A later, shorter name means the thing that was named before: "the oil", after "olive oil"."""
    first, later = content(terms(known)), content(terms(name))
    other_amount = amounts(known) and amounts(name) and amounts(known) != amounts(name)
    return later <= first and not other_amount and (first == later or not amounts(name))
