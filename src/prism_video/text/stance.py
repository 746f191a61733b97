"""How a speaker stands to their words: limiting them, taking them back, or only showing or reporting."""

import re
from collections.abc import Sequence

from prism_video.text.amounts import has_amount
from prism_video.text.english import lowered
from prism_video.text.facts import content, quantities, terms

QUESTION_WORDS = range(2, 7)  # "Okay?" is a tag, and a long question is mostly talk

_CONDITION = (
    r"(?<!\bas )(?<!see )(?<!check )(?<!even )if|unless|(?:as|so) long as|provid(?:ed|ing)|assuming"
    r"|in (?:the )?(?:case|event)|whenever|any ?time|failing that"
)
_LIMIT = re.compile(rf"\b(?:{_CONDITION}|only|except|apart from|other than|but not|not until)\b")
_OPENS_CONDITION = re.compile(
    rf"(?:{_CONDITION}|only|except|suppos(?:e|ing)|(?:let's )?say (?:it|you|your|the)|any(?:thing|one)"
    r"|(?:should|where) (?:the|it|you|your|they|there|any\w*))\b"
)
_ANSWER = r"in (?:that|which) case|if (?:so|not|yes|no|(?:it|they|there|that|you) \S+(?: not)?),"
_IDLE_QUESTION = re.compile(r"\b(?:what|why|how|who|where|which|that|this|these|i|we|ready|know)\b|,")
_CONTINUES = re.compile(
    rf"{_ANSWER}|(?:or|otherwise|unless|except|until|(?:as|so) long as|provided|no \w+ than"
    r"|only (?:then|if|when|once|after)|not (?:until|before|if|unless|when|while)"
    r"|(?:the )?same (?:goes|applies)|for (?:them|those)(?=,))\b"
)

_SLIP = re.compile(
    r"\b(?:wait,? no|no,? wait|actually,? no(?=\W*$|,)|sorry,? (?:no|not|i mean)|correction(?=\W)"
    r"|(?:scratch|strike|ignore|forget) (?:that(?=\W*$|,)|what i)|on second thoughts?"
    r"|my (?:mistake|bad)|i misspoke|i meant|(?:said|got|had) (?:that|it) (?:backwards?|wrong|the wrong way)"
    r"|(?:just|only|i'm|i am) (?:kidding|joking))\b"
    r"|, i mean\W*$|(?:\w, |^)sorry, (?!about|for|guys|i\b|it|that|my|the camera)"
)
# These are as often mere fillers, so they count only just before an amount.
_HESITATION = re.compile(
    r"\b(?:sorry|excuse me|pardon(?: me)?|oops|i mean|or rather|make that|actually,)(?!\w)"
)
_UNIT_ALONE = re.compile(r"\b(?:seconds|minutes|hours|t\w+spoons?)\b")

_WRONG_WAY = r"what not to do|how not to|wrong way(?! a?round| up)|(?:common|classic|typical) mistake"
_SHOWS_MISTAKE = re.compile(
    rf"\b(?:show you|demonstrate|here's|here is|this is|look at|first),? (?:\w+ ){{0,2}}(?:{_WRONG_WAY})\b"
    r"|\b(?:i|we|let)\S* (?:\w+ ){0,3}do(?:ing)? (?:it|this)(?: one)? (?:the )?(?:wrong|badly|incorrectly)"
    r"|\bwhere (?:\w+ ){0,3}(?:people|everybody|everyone) (?:\w+ )?(?:wrong|up)\b"
)
_PUTS_RIGHT = re.compile(r"\b(?:instead|properly|correctly|(?:right|proper|correct) way|should)\b")
_FOR_SHOW = re.compile(
    r"\b(?:so (?:that )?you (?:guys )?can see|to (?:show you|demonstrate)|on purpose"
    r"|for (?:the|this) (?:camera|video|demo\w*))\b"
)
_NOT_FOR_YOU = re.compile(
    r"but (?:you (?:really )?(?:should|must|need|have to)|(?:please )?(?:don't|do not) (?:do|copy)"
    r"|(?:i'm not|i don't|i wouldn't) (?:suggest|recommend|advis))"
)
_HEARSAY = re.compile(
    r"\b(?:(?:some|many|most|other|lots? of|see|seen) (?:people|folks|guys)\b"
    r"|(?:people|beginners|students) (?:\w+ly|often|always|will|would|like|love|tend)\b"
    r"|tempt(?:ed|ing) to|(?:will|'ll) tell you to|(?:i|we) (?:was|were) (?:going to|gonna))"
)
_OMISSION = re.compile(r"\b(?:forget|skip|miss|neglect|overlook|not|never)\b|n't\b")


def is_limited(text: str) -> bool:
    """Whether what it says holds only in some cases: "if", "only", "except"."""
    return bool(_LIMIT.search(lowered(text)))


def opens_condition(text: str) -> bool:
    return bool(_OPENS_CONDITION.match(lowered(text)))


def continues(text: str) -> bool:
    """Whether it only finishes the sentence before: "Or if it leaks.", "Not until it stops." """
    return bool(_CONTINUES.match(lowered(text)))


def asks_condition(text: str) -> bool:
    """Whether it is a question that does the work of an "if": "Still loose?" """
    return (
        text.endswith("?")
        and len(text.split()) in QUESTION_WORDS
        and not _IDLE_QUESTION.search(lowered(text))
    )


def restates(before: str, text: str) -> bool:
    """Whether a bare amount replaces one just given: "Add a tablespoon. A teaspoon!" """
    old, new = quantities(before), quantities(text)
    if len(new) != 1 or new[0] in old or not new[0].unit or content(terms(text)):
        return False
    return any(was.unit and (was.unit == new[0].unit or was.values == new[0].values) for was in old)


def takes_back(text: str) -> bool:
    """Whether the speaker corrects what they said: "45 minutes, I mean seconds", "just kidding"."""
    text = lowered(text)
    following = (
        " ".join(text[found.end() :].strip(" ,.").split()[:3]) for found in _HESITATION.finditer(text)
    )
    return bool(_SLIP.search(text)) or any(has_amount(rest) or _UNIT_ALONE.search(rest) for rest in following)


def announces_mistake(text: str) -> bool:
    """Whether what comes next is done wrongly on purpose: "here's what not to do"."""
    return bool(_SHOWS_MISTAKE.search(lowered(text)))


def puts_right(text: str) -> bool:
    """Whether it turns from a mistake to the proper way."""
    return bool(_PUTS_RIGHT.search(lowered(text)))


def is_for_show(action: Sequence[str], rest: Sequence[str]) -> bool:
    """Whether a presenter's own action is not for the viewer to copy, given the rest of its sentence."""
    return bool(_FOR_SHOW.search(" ".join(action)) or _NOT_FOR_YOU.match(" ".join(rest)))


def is_hearsay(text: str) -> bool:
    """Whether it tells what others do, or what one might have done. What others forget is advice."""
    return bool(_HEARSAY.search(lowered(text))) and not _OMISSION.search(lowered(text))
