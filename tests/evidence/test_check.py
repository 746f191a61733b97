import pytest

from prism_video.evidence.check import check_plan, is_backed
from prism_video.evidence.faults import Fault
from prism_video.evidence.lines import Evidence, Line, Reason
from prism_video.evidence.plan import Note, Plan, PlannedSentence, PlannedStep
from prism_video.guide import WEAK_CONFIDENCE, Kind, Quote

SAID = [
    "so we soak it for ten minutes",
    "and you don't want to scrub it",
    "I paid 20 pounds",
    "now dry it at 60 C",
]
EVIDENCE = Evidence(
    tuple(
        Line(
            quote=Quote(source="speech", start=5 * number, end=5 * number + 4, text=text, score=0.9),
            warns=number == 1,
            left_out=Reason.CHATTER if number == 2 else None,
        )
        for number, text in enumerate(SAID)
    )
)
TRUE = {0: "Soak it for 10 minutes.", 1: "Do not scrub it.", 3: "Dry it at 60 C."}


def checked(texts, title="Do it", needs=()):
    """A step for each text, which cites the line of its number."""
    steps = tuple(
        PlannedStep(title, (PlannedSentence(text, Kind.ACTION, (number,)),)) for number, text in texts.items()
    )
    result = check_plan(Plan(steps, needs=needs), EVIDENCE)
    return (
        [fault for fault, _ in result.faults],
        [one for step in result.plan.steps for one in step.sentences],
        result.plan,
    )


def test_a_true_plan_passes_and_a_warning_is_marked_whatever_the_plan_calls_it():
    faults, sentences, _ = checked(TRUE)
    assert (faults, [one.text for one in sentences]) == ([], list(TRUE.values()))
    assert [one.kind for one in sentences] == [Kind.ACTION, Kind.WARNING, Kind.ACTION]


@pytest.mark.parametrize(
    ("number", "text", "fault"),
    [
        (0, "Soak it for 20 minutes.", Fault.CHANGED_AMOUNT),
        (0, "Soak it for 10 seconds.", Fault.CHANGED_AMOUNT),
        (0, "Soak it.", Fault.DROPPED_AMOUNT),
        (0, "Soak it for at least 10 minutes.", Fault.CHANGED_AMOUNT),
        (0, "Do not soak it for 10 minutes.", Fault.CHANGED_NEGATION),
        (1, "Scrub it.", Fault.CHANGED_NEGATION),
    ],
)
def test_a_changed_fact_gives_way_to_the_evidence_and_asks_for_review(number, text, fault):
    faults, sentences, _ = checked(TRUE | {number: text})
    assert (faults, sentences[number].text.lower()) == ([fault], f"{SAID[number]}.")
    assert sentences[number].confidence < WEAK_CONFIDENCE


def test_a_sentence_that_cites_nothing_is_left_out():
    faults, sentences, _ = checked(TRUE | {9: "Paint it."})
    assert (faults, len(sentences)) == ([Fault.NO_CITATION], 3)


def test_an_uncited_warning_or_amount_is_put_back_but_not_one_in_chatter():
    faults, sentences, _ = checked({0: TRUE[0]})
    assert faults == [Fault.LOST_WARNING, Fault.LOST_AMOUNT]
    assert [(one.cites, one.kind) for one in sentences] == [
        ((0,), Kind.ACTION),
        ((1,), Kind.WARNING),
        ((3,), Kind.TIP),
    ]


def test_titles_and_needs_are_held_to_their_amounts_too():
    *_, plan = checked(TRUE, title="Wait 10 minutes", needs=(Note("3 towels", (3,)), Note("a towel", (3,))))
    assert [step.title for step in plan.steps] == ["Wait 10 minutes", "Do not scrub it", "Dry it at 60 C"]
    assert [need.text for need in plan.needs] == ["a towel"]


LONG_TALK = [
    "sand the whole door with the grain",
    "don't sand the glass",
    "never put varnish on the hinges",
    "brush the varnish on the door",
    "turn the screws left to take the handle off",
    "the right side dries slower",
]


@pytest.mark.parametrize(
    ("summary", "backed"),
    [
        ("Sand the door, then brush on the varnish.", True),
        ("Varnish the door without sanding the glass.", True),
        ("Sand the door. Then sand the glass.", False),
        ("Put varnish on the hinges.", False),
        ("Never brush varnish on the door.", False),
        ("Turn the screws right to take the handle off.", False),
    ],
)
def test_a_summary_is_held_to_the_lines_that_it_is_about(summary, backed):
    lines = [Line(quote=Quote(source="speech", start=0, end=1, text=text, score=0.9)) for text in LONG_TALK]
    assert is_backed(summary, lines) == backed
