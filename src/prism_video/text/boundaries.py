"""Where one clause of a spoken sentence ends and the next begins.

A wrong cut can turn "some people add water" into an order, or part a verb from its "do not".
So a doubtful cut is not made, and the words stay as they were said.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from prism_video.text import english
from prism_video.text.chatter import opens_aside, opens_sign_off
from prism_video.text.english import action_verb, word_set
from prism_video.text.openings import Opening, find_opening, skip_fillers
from prism_video.text.sentences import Word
from prism_video.text.stance import opens_condition

# Words that open a setting for the action after it: "in another bowl", "if it is hot".
SETTINGS = (
    (english.SUBORDINATORS - {"because", "since"})
    | english.PREPOSITIONS
    | word_set("using meanwhile instead rather optional optionally")
)
CONDITIONS = word_set("if unless once when while after before failing")

_JOINERS = word_set("and then so now next but okay alright anyway finally")
_MOVING_ON = word_set("now next okay alright anyway finally")
_GOVERNORS = (
    english.SUBORDINATORS
    | english.RELATIVES
    | english.AUXILIARIES
    | english.NEEDS_COMPLEMENT
    | word_set("or otherwise else sure to way today only says called labelled labeled")
)
_NEGATIVES = word_set("not never no nobody avoid without cannot neither nor")
_OTHERS = word_set("people folks others chefs doctors beginners they he she")
_REPORTING = word_set(
    "think thought say says said tell told believe claim myth mistake assume wrong worst doubt"
)
_FUTURE = word_set("will would can could may might gonna going")
_TOPICS = word_set("it's that's this they're there's there it you i we i'm we're i've we've these")
_OUTCOMES = word_set("it it's they they're you you've")
_OBJECT_STARTS = english.DETERMINERS | english.OBJECTS | english.PARTICLES
_CAN_END_A_CLAUSE = english.PARTICLES | word_set("it them well here there")
RUN_ON_WORDS = 25  # a longer sentence with no comma was never punctuated
LEAD_IN_WORDS = 5  # "first thing you do is" opens a clause as surely as a comma


@dataclass(frozen=True)
class Cut:
    at: int
    opening: Opening | None  # the instruction that starts here, if any


def find_cuts(sentence: Sequence[Word]) -> list[Cut]:
    words = [word.bare for word in sentence]
    run_on = len(words) > RUN_ON_WORDS and not any(word.text.endswith(",") for word in sentence)
    cuts = [Cut(0, find_opening(words, 0, past=True))]
    for at in range(1, len(words)):
        last = cuts[-1]
        if at <= (last.opening.verb if last.opening else skip_fillers(words, last.at)):
            continue
        place = _Place(sentence, words, last, at, run_on)
        opening = find_opening(words, at, past=any(cut.opening and cut.opening.past for cut in cuts[-2:]))
        if opening and place.admits(opening):
            cuts.append(Cut(at, opening))
        elif (last.opening and opens_sign_off(" ".join(words[at:]))) or (
            not opening and place.changes_topic()
        ):
            cuts.append(Cut(at, None))
    return cuts


class _Place:
    """A point inside a clause, with what came before it."""

    def __init__(
        self, sentence: Sequence[Word], words: Sequence[str], last: Cut, at: int, run_on: bool
    ) -> None:
        self.run_on = run_on
        self.sentence, self.words, self.at, self.current = sentence, words, at, last.opening
        self.clause, self.before = words[last.at : at], words[at - 1]
        self.head = words[skip_fillers(words, last.at)]
        self.comma = sentence[at - 1].text.endswith((",", ";"))
        self.marked = self.comma or words[at] in _JOINERS or skip_fillers(words, at) - at >= LEAD_IN_WORDS
        self.in_setting = self.current is None and (
            self.head in SETTINGS or opens_condition(" ".join(self.clause))
        )
        self.in_statement = self.current is None and not self.in_setting

    def admits(self, opening: Opening) -> bool:
        """Whether the instruction that seems to open here really does."""
        if not self.comma and self._is_governed(opening):
            return False
        lead = set(self.words[self.at : opening.verb])
        if (
            self.in_statement
            and not opening.restricts
            and set(self.clause[-8:]) & _REPORTING
            and not lead & (_MOVING_ON | {"but"})
        ):
            return False  # "people say you should…", "a common mistake: …"
        return self._admits_subject(opening, lead) if opening.subject else self._admits_verb(opening, lead)

    def changes_topic(self) -> bool:
        """Whether a comment or a new setting starts here."""
        head = skip_fillers(self.words, self.at)
        if head >= len(self.words) - 1 or len(self.clause) < 3 or self.before in _GOVERNORS | _JOINERS:
            return False
        lead = set(self.words[self.at : head])
        if self.words[head] in CONDITIONS and (
            lead - {"well", "first"} or (self.comma and self.in_statement)
        ):
            return True
        if self.run_on and opens_aside(" ".join(self.words[self.at : self.at + 8])):
            return True
        if self.head in english.SUBORDINATORS:
            return False  # a condition keeps its consequence
        bare_order = self.current and not self.current.subject and len(self.clause) <= 8
        if (
            bare_order
            and lead == {"and"}
            and not (self.comma or self.run_on)
            and self.words[head] in _OUTCOMES
        ):
            return False  # "put it in backwards and it pops" may be no order at all
        if self.run_on and lead & _MOVING_ON and self.before != "for":
            return True
        signalled = lead & (_MOVING_ON | {"know", "and"}) or (lead and (self.comma or self.run_on))
        return bool(signalled) and lead != {"so"} and self.words[head] in _TOPICS

    def _is_governed(self, opening: Opening) -> bool:
        if self.sentence[self.at].text.istitle() and not opening.subject and action_verb(self.before):
            return True  # "tick Do not ask again"
        if self.before in ("that", "to"):  # these can also end a clause
            return not self.marked and not opening.subject
        return self.before in _GOVERNORS or self.before.endswith(("'ll", "'d", "n't"))

    def _admits_subject(self, opening: Opening, lead: set[str]) -> bool:
        """ "…and we're going to add"."""
        if opening.subject == "you" and not opening.prefix and self.words[self.at] == "so" and len(lead) <= 3:
            return False  # "so you get a crust" is a purpose
        plain = opening.verb - skip_fillers(self.words, self.at) == 1  # "the pan I use"
        if self.head in ("otherwise", "or") and self.current is None:
            return False
        if plain and self.head in CONDITIONS and self.current is None and len(self.clause) >= 4:
            return True
        return self.marked or not (plain or self.before == "that" or _negated(self.clause[-6:]))

    def _admits_verb(self, opening: Opening, lead: set[str]) -> bool:
        """ "…, add the salt"."""
        settled = self.in_setting and self.comma
        fresh = lead & (_MOVING_ON | {"then", "but", "instead", "just"}) or settled or opening.restricts
        if not fresh and (_negated(self.clause) or (self.current and self.current.restricts)):
            return False  # "do not rub it and wrap it"
        if opening.restricts:
            has_subject = self.in_statement and not self.run_on  # "the wires don't touch the case"
            return self.marked or not (has_subject or self.before in english.FUNCTION_WORDS)
        foretold = set(self.clause) & (_OTHERS | _FUTURE) or any(
            w.endswith(("'ll", "'d")) for w in self.clause
        )
        turns = lead & (_MOVING_ON | {"but", "so", "thing"})
        if self.in_statement and (foretold or self.head == "i") and not turns:
            return False  # "it will crack and strip the thread", "people skip this and add water"
        alone = opening.verb + 1 == len(self.words) or self.sentence[opening.verb].text.endswith(",")
        following = "" if alone else self.words[opening.verb + 1]
        if not action_verb(self.words[opening.verb]):
            linked = self.words[self.at] in _JOINERS and ("then" in lead or not self.in_statement)
            return (linked or settled) and following in ("the", "your")
        if "then" in lead or settled:
            return True
        has_object = following in _OBJECT_STARTS or following[:1].isdigit()
        noun_like = opening.base in english.ALSO_THINGS  # "salt, butter and toast" is a list
        if self.marked:
            shares_object = self.current and self.at == self.current.verb + 1  # "peel and chop it"
            return not shares_object and (has_object or not (noun_like or following in ("", "and", "or")))
        if self.in_setting and len(self.clause) >= 3 and self.head in english.PREPOSITIONS and not noun_like:
            has_object = has_object or following not in english.FUNCTION_WORDS | {"", "per"}
        if following in english.PARTICLES and self.words[self.at - 2] in ("a", "an"):
            return False  # "put an ice pack on it"
        clear = following in ("the", "your", "it", "them") or (
            not noun_like and (has_object or opening.base == "add")
        )
        return clear and not opening.past and self._could_end_here()

    def _could_end_here(self) -> bool:
        """With no comma or "and" to say so."""
        if self.current and set(self.clause) & {"if", "unless"} and self.head not in ("if", "unless"):
            return False  # "use 380 if it is lead free add flux": the "if" could belong to either
        if (
            (self.in_statement and not self.run_on)
            or self.before in _OTHERS
            or english.is_adverb(self.before)
        ):
            return False
        if (
            self.current
            and self.current.base in ("let", "help", "allow")
            and self.at - self.current.verb <= 4
        ):
            return False  # "let the sauce cool down"
        subject = len(self.clause) > 1 and self.clause[-2].split("'")[0] in ("i", "we", "you", "they")
        return not subject and self.before not in english.FUNCTION_WORDS - _CAN_END_A_CLAUSE


def _negated(words: Sequence[str]) -> bool:
    return any(word in _NEGATIVES or word.endswith("n't") for word in words)
