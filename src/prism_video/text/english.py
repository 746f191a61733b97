"""The little English grammar that telling an instruction from talk needs."""

import re
from functools import cache
from importlib.resources import files
from typing import Literal

Form = Literal["base", "past", "ing", "third"]


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = word_set(
    "the a an your our my some this these those any each every all both another its their his her"
)
OBJECTS = word_set("it them that everything em 'em")
PARTICLES = word_set("in up down out off on over back away together aside around through into onto")
PREPOSITIONS = PARTICLES | word_set(
    "to for with at from by of under inside between without along about across"
)
SUBORDINATORS = word_set(
    "if when once while after before until till unless as because since whenever whether"
)
RELATIVES = word_set("that what which who where how why like than")
CONJUNCTIONS = word_set("and or but so then nor")
SUBJECTS = word_set(
    "i we you he she they it i'm we're you're it's that's they're i've we've you've i'll we'll you'll"
)
AUXILIARIES = word_set(
    "is are was were be been being am has have had do does did will would can could should may might must "
    "not never don't doesn't didn't won't can't cannot isn't aren't wasn't shouldn't there's here's gonna"
)
ADVERBS = word_set(
    "just also then now first always really actually simply again still even finally basically usually"
)
# After these, "okay" and "so" are no fillers: "if it looks okay", "if so".
NEEDS_COMPLEMENT = word_set(
    "is are be it's that's they're look looks seem seems feel feels sound sounds if not do or"
)
_FILLERS = word_set(
    "here there very too more no me us one little bit well okay ok oh yes yeah next let's going nice good"
)
FUNCTION_WORDS = _FILLERS.union(
    DETERMINERS, OBJECTS, PREPOSITIONS, SUBORDINATORS, RELATIVES, CONJUNCTIONS, SUBJECTS, AUXILIARIES, ADVERBS
)
_IN_OTHER_LANGUAGES = word_set("a i in on no so me an do am as is was to we of or")

# Verbs that are too general to show an action without a clear object or place.
LIGHT_VERBS = word_set(
    "come head get go give make take keep let use help work find start begin continue check bring stay sit"
)
# Verbs that bring something new to the work, and verbs that carry on with what is there.
OPENING_VERBS = word_set(
    "add put take place pour grab get open insert apply attach remove select go transfer spread heat combine"
)
CLOSING_VERBS = word_set(
    "let mix stir wait leave keep continue repeat give cook allow make shake hold tighten confirm"
)
# Verbs that are as often nouns or adjectives.
ALSO_THINGS = word_set(
    "bandage bolt brown brush butter cap chill clamp clean clear clip cool cube drill dry dust empty file "
    "filter form glaze glue grease grill hammer head heat hook iron knot label ladle layer level line lock "
    "log loop marinade mince mix nail paint paste pin pinch pipe plant plate plug pound puree rest roast "
    "roll sand screw skewer slice smooth splash spoon spray steam step stick strip stuff tape taste thread "
    "tip toast top type warm water wet work zest"
)
# Words that can stand before "the" or "it" at the head of a sentence and ask for no action.
NOT_ACTIONS = word_set(
    "see look watch think know love like hope guess mean say tell show thank thanks enjoy try want need feel "
    "imagine believe trust hear remember forget notice smell eat share follow visit join meet welcome wish "
    "got said today tonight maybe perhaps plus only such half almost otherwise sometimes though although "
    "right hey hi hello wow boy man guys sure not quite either instead however anyway anyways alright yep "
    "um uh beg burn ruin damage destroy hurt injure kill lose overcook curdle spoil void risk regret end "
    "talk explain learn understand hate prefer miss buy become made came took gave went saw thought found "
    "except despite minus versus unlike above below behind beside beyond against near past toward towards"
)

_IRREGULAR = {
    "beat": "beaten", "begin": "began begun", "bend": "bent", "bind": "bound", "blow": "blew blown",
    "break": "broke broken", "bring": "brought", "build": "built", "choose": "chose chosen", "dig": "dug",
    "draw": "drew drawn", "drive": "drove driven", "feed": "fed", "freeze": "froze frozen", "get": "got",
    "give": "gave given", "grind": "ground", "hang": "hung", "hold": "held", "keep": "kept", "lay": "laid",
    "leave": "left", "make": "made", "run": "ran", "send": "sent", "shake": "shook shaken", "slide": "slid",
    "spin": "spun", "stick": "stuck", "sweep": "swept", "take": "took taken", "tear": "tore torn",
    "throw": "threw thrown", "wear": "wore worn", "wring": "wrung", "write": "wrote written",
}  # fmt: skip
UNCHANGED_PAST = word_set("cut put set let hit spread split shut")


@cache
def _verb_forms() -> dict[str, tuple[str, Form]]:
    lines = files(__package__).joinpath("verbs.txt").read_text(encoding="utf-8").splitlines()
    verbs = [verb for line in lines if not line.startswith("#") for verb in line.split()]
    forms: dict[str, tuple[str, Form]] = {}
    # Both spellings of a doubled letter are listed; verbs in -e come last, so "taped" is not from "tap".
    for verb in sorted(verbs, key=lambda verb: verb.endswith("e")):
        for stem in {verb.removesuffix("e"), verb + verb[-1]}:
            forms |= {stem + "ed": (verb, "past"), stem + "ing": (verb, "ing")}
        forms[verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")] = (verb, "third")
        if verb.endswith("y"):
            forms |= {verb[:-1] + "ied": (verb, "past"), verb[:-1] + "ies": (verb, "third")}
    forms |= {past: (verb, "past") for verb, pasts in _IRREGULAR.items() for past in pasts.split()}
    return forms | {"tying": ("tie", "ing")} | {verb: (verb, "base") for verb in verbs}


def action_verb(word: str) -> tuple[str, Form] | None:
    """The base and the form of a lower-case word that names an action."""
    return _verb_forms().get(word)


def is_adverb(word: str) -> bool:
    return word in ADVERBS or (len(word) > 4 and word.endswith("ly") and not action_verb(word))


def lowered(text: str) -> str:
    """As the patterns expect it: in lower case, with straight apostrophes."""
    return text.lower().replace("’", "'")


def bare(word: str) -> str:
    """A word in lower case, without the punctuation around it."""
    return lowered(word).strip('.,;:!?…"“”()[]-–—')


def is_english(text: str) -> bool:
    """Whether English grammar applies, judged by words that other languages rarely share."""
    words = [bare(word) for word in text.split()]
    telling = (word for word in words if word not in _IN_OTHER_LANGUAGES)
    own = sum(word in FUNCTION_WORDS or action_verb(word) is not None for word in telling)
    return own >= 0.15 * len(words)


def present_participle(verb: str) -> str:
    if verb.endswith("ie"):
        return verb[:-2] + "ying"
    doubles = re.fullmatch(r"(?:un)?(?:[^aeiou]|qu)*[aeiou][^aeiouwxy]", verb)
    return (verb + verb[-1] if doubles else re.sub(r"(?<!e)e$", "", verb)) + "ing"


def command_verb(command: str) -> str:
    """The action that a command asks for, if we know the word."""
    known = (action_verb(bare(word)) for word in command.split()[:4])
    return next((found[0] for found in known if found), "")
