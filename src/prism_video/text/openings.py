"""Recognise the words with which an English instruction opens, as in "so now we're going to add"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from prism_video.text import english
from prism_video.text.english import Form, action_verb, is_adverb

_REACH = 18  # words that an opening can span
_ADVERBS = "just|also|then|now|first|always|really|actually|simply|basically|usually|definitely|either|all"
_A = rf"(?:(?:{_ADVERBS}) )*"
_MUST = r"(?:want to|wanna|need to|have to|got to|gotta)"
_INTENDS = (
    r"(?:(?:am|are|will|going|gonna|want|wanna|need|have|got|gotta|like|to|be|just|now|then|usually) )*"
)
_FILLERS = (
    rf"(?:what|all|(?:the )?(?:first|next) thing)(?: that)? (?:i|we|you)\S* {_INTENDS}(?:do|doing|did)"
    r"(?: now| next| here| first)? is(?: to)?",
    r"(?:the |our )?(?:first|next|last|final) (?:step|job) is(?: to)?",
    r"and|so|now|then|next(?! to)(?: up)?|okay|ok|alright|all right|well|um|uh|oh|yeah|but",
    r"first(?: of all| off| things first| (?:thing|job)(?! (?:i|we|you|that|is|to)\b))?",
    r"i forgot to (?:mention|say)|whatever you do|by the way",
    r"firstly|secondly|finally|lastly|last(?! (?:time|night|week|year|thing|one))|after that|afterwards",
    r"basically|also|you know|at this point|from (?:t?here)|please(?! no\b)|here(?= (?:i|we|you)\b)",
    r"step (?:number )?(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)(?: is)?(?: to)?",
    r"i think|of course|anyways?|guys|right now|it's (?:now )?time to",
)
_FILLER = re.compile(rf"(?:(?:{'|'.join(_FILLERS)}) )*")
_SOFTENER = re.compile(
    r"(?:(?:just|also|then|now|actually|simply|basically|kind of|sort of|go ahead(?: and)?|went ahead and"
    r"|proceed to) )*"
)
_START_BY = re.compile(r"(?:start|begin)(?: off| out)? by ")
# Each lead-in, with the verb forms that may follow it and whether the verb can be one we do not know.
_LEADS: tuple[tuple[re.Pattern[str], tuple[str, ...], bool], ...] = tuple(
    (re.compile(pattern), forms, open_ended)
    for pattern, forms, open_ended in (
        (rf"(?:(?:i|we|you)(?:'m|'re| am| are)? )?{_A}(?:going to|gonna) {_A}(?:{_MUST} )?", ("base",), True),
        (rf"(?:i|we|you)(?:'m|'re|'ll| am| are| will) {_A}(?:going to |gonna )?be ", ("ing",), False),
        (rf"(?:i|we|you)(?:'ll| will| shall) {_A}(?:{_MUST} )?", ("base",), True),
        (rf"(?:i|we|you)(?:'ve|'d| would| do)? {_A}(?:{_MUST}|should|must|like to) ", ("base",), True),
        (r"let(?:'s| us| me) ", ("base",), True),
        (rf"(?:i|we)(?:'m|'re| am| are) {_A}", ("ing",), False),
        (rf"(?:i|we)(?:'ve| have) {_A}", ("past",), False),
        (rf"(?:i|we) {_A}", ("base", "past"), False),
        (rf"you {_A}", ("base",), False),
    )
)  # fmt: skip
_OPTION = re.compile(rf"(?:you|we) {_A}(?:can|could|may|might)(?: {_MUST})? {_A}|feel free to ")
_FORBID = re.compile(
    rf"what you (?:don't|do not|never) (?:want to|wanna) do is(?: to)? |"
    rf"(?:you|we) {_A}(?:(?:don't|do not) {_A}(?:want to|wanna)|shouldn't|should not|mustn't|must not) "
)
_WARN = re.compile(
    r"(?:do not|don't|never|avoid|try not to|(?:be )?(?:very |extra |really )?careful|take care (?:not )?to"
    r"|make sure|be sure|beware|watch out|remember (?:not )?to|warning|caution) "
)
_IDIOMS = (
    r"get (?:started|going|cooking|into it|to (?:it|work)|right|down|back)",
    r"get (?:a (?:nice|good|really|very|great)|the (?:idea|perfect))",
    r"take a (?:sip|look|bite|peek|break)|check (?:it |this |that )?out|keep in mind",
    r"give (?:it|this|them) a (?:try|go|shot)|(?:grab|get|pour) yourself",
    r"go (?!to |into |over |in |back to |through |around )\S+",
    r"make (?:some|it|this|one|these) (?:today|at home)|find (?:that|it|out)",
    r"come (?:with|from|in handy|together|to a|on)|stay (?:safe|tuned)",
    r"taste (?:so|really|very|like|good|great|better|amazing|delicious)|call (?:it|this|these|them|that)",
)
_IDIOM = re.compile(rf"(?:{'|'.join(_IDIOMS)}) ")
_REPORTS = re.compile(
    rf"(?:i|we)(?:'m|'re| am| are)? {_A}"
    r"(?:getting (?:an? \S+ of|about|around|\d\S*)|find(?:ing)? (?:this|these|that|it|them)) "
)
_CONSEQUENCES = english.word_set("break strip crack tear snap rip get find crush split bleed bend scald")
_DOUBTS = english.word_set("probably possibly hardly rarely accidentally mistakenly nearly")


@dataclass(frozen=True)
class Opening:
    start: int  # where the words worth keeping begin
    verb: int
    base: str = ""  # the verb as a command; empty when the speaker's own form stays
    prefix: str = ""  # words that stand in for those skipped
    subject: str = ""  # "i", "we", "you" or none
    restricts: bool = False  # it forbids or offers, and so may govern the verbs after it
    past: bool = False


def skip_fillers(words: Sequence[str], at: int = 0) -> int:
    return _after(_FILLER, words, at) or at


def find_opening(words: Sequence[str], at: int, past: bool = False) -> Opening | None:
    """The instruction that opens at this word, if any. `past` admits "…, cooked them down"."""
    at = skip_fillers(words, at)
    if at >= len(words):
        return None
    subject = words[at].split("'")[0] if words[at].split("'")[0] in ("i", "we", "you") else ""
    if (after := _after(_FORBID, words, at)) and after < len(words):
        return Opening(after, after, prefix="do not", subject=subject, restricts=True)
    if (after := _after(_OPTION, words, at)) and _verb(words, after, ("base",), open_ended=False):
        return Opening(at, after, subject=subject, restricts=True)
    for lead, forms, open_ended in _LEADS:
        if after := _after(lead, words, at):
            # "You'll crack it" may foretell where "you need to crack it" asks.
            foretells = subject == "you" and not re.search(f"{_MUST}|should|must", " ".join(words[at:after]))
            if found := _command(words, after, forms, open_ended and not foretells, subject):
                reports = "should" in words[at:after] and found.base in ("get", "find")
                # "I'm getting 12 volts" and "I find it easy" report a result.
                reports |= bool(_after(_REPORTS, words, at))
                return None if reports or (foretells and found.base in _CONSEQUENCES) else found
    found = _command(words, at, ("base", "past") if past else ("base",), open_ended=False, subject="")
    return found if found and (found.restricts or _reads_as_verb(words, found)) else None


def _command(
    words: Sequence[str], at: int, forms: tuple[str, ...], open_ended: bool, subject: str
) -> Opening | None:
    start = _after(_SOFTENER, words, at) or at
    after = _after(_START_BY, words, start)
    if after and "base" in forms and _verb(words, after, ("ing",), open_ended=False):
        start, forms = after, ("ing",)
    if _after(_WARN, words, start):
        habit = subject and words[start] in ("do", "don't", "never")  # "I don't peel them" is not a command
        return None if habit else Opening(start, start, subject=subject, restricts=True)
    if not (found := _verb(words, start, forms, open_ended)):
        return None
    index, base, form = found
    told = form == "past" or (subject == "i" and base in english.UNCHANGED_PAST and "past" in forms)
    return Opening(start, index, base, subject=subject, past=told)


def _verb(
    words: Sequence[str], at: int, forms: tuple[str, ...], open_ended: bool
) -> tuple[int, str, Form] | None:
    while at < len(words) - 1 and (is_adverb(words[at]) or words[at] == "very") and words[at] not in _DOUBTS:
        at += 1
    if at >= len(words):
        return None
    word, following = words[at], words[at + 1] if at + 1 < len(words) else ""
    if known := action_verb(word):
        asks = known[1] in forms and word != "going" and not _is_idiom(known[0], words[at + 1 : at + 5])
        return (at, *known) if asks else None
    could_be = (
        word.replace("-", "").isalpha()
        and not word.endswith(("ing", "ed", "ly"))
        and not re.search("[^s]s$", word)
    )
    if "base" not in forms or not could_be or word in english.FUNCTION_WORDS or word in english.NOT_ACTIONS:
        return None
    return (at, word, "base") if open_ended or following in ("the", "your", "it", "them") else None


def _is_idiom(verb: str, rest: Sequence[str]) -> bool:
    """Uses of an action verb that ask for nothing: "let me see", "get started", "take a look"."""
    if rest and rest[0] in ("me", "you", "myself", "us") and verb != "get":
        return True
    if verb in english.LIGHT_VERBS and not rest:
        return True
    return bool(_IDIOM.match(" ".join([verb, *rest]) + " "))


def _reads_as_verb(words: Sequence[str], found: Opening) -> bool:
    """A bare first word may be a noun or an adjective: "water is boiling", "sliced onions"."""
    rest = words[found.verb + 1 : found.verb + 5]
    if found.past:
        objects = english.DETERMINERS | english.OBJECTS
        return bool(rest) and rest[0] in (objects | english.PARTICLES if found.verb else objects)
    for word in rest:
        if word in english.AUXILIARIES and word not in ("be", "not"):
            return False
        if word in english.FUNCTION_WORDS:
            return rest[0] != "of" or found.base == "dispose"  # "slice of lemon"
    return True


def _after(pattern: re.Pattern[str], words: Sequence[str], at: int) -> int | None:
    """The index of the word after the pattern, when it matches here."""
    match = pattern.match(" ".join(words[at : at + _REACH]) + " ")
    return at + match.group().count(" ") if match else None
