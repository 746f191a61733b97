import zlib
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from prism_video.checklist import check
from prism_video.checklist.order import in_order
from prism_video.domains import Item, load_domain
from prism_video.evaluation.datasets.reference import phase_key
from prism_video.evaluation.datasets.surgery import read_cholec80
from prism_video.evaluation.metrics.phases import frame_accuracy
from prism_video.export.instruction import compose
from prism_video.guide import WEAK_CONFIDENCE, Label, Quote, Step
from prism_video.media import probe, sample_frames
from prism_video.models.registry import Models
from prism_video.render.html import render_html
from prism_video.render.markdown import render_markdown
from prism_video.settings import Settings
from prism_video.text.measures import amounts_differ
from prism_video.text.stems import content_stems
from prism_video.types import Cue
from tests.fakes.colours import COLOURS, ColourMatcher, unit
from tests.store.samples import make_guide

TOLD = [
    "First switch off the mains,",
    "then unscrew the old socket.",
    "Strip 10 mm of insulation from each wire.",
    "Do not use tape or glue.",
    "Tighten the terminals firmly",
    "and test the outlet with a lamp.",
]
LIST = [
    "Switch off the mains",
    "Unscrew the socket",
    "Strip the wires",
    "Tighten the terminals",
    "Test the outlet",
]


class BagOfWords:
    def embed_texts(self, texts):
        def vector(word):
            return np.random.default_rng(zlib.crc32(word.encode())).normal(size=512)

        rows = [sum(map(vector, content_stems(text) or {text})) for text in texts]
        return unit(np.reshape(rows, (-1, 512)))


def step(text, start, source="speech"):
    evidence = Quote(source=source, start=start, end=start + 4, text=text, score=0.9)
    return Step(start=start, end=start + 4, title=text, text=text, confidence=0.9, evidence=(evidence,))


def run(items, told=TOLD, colours=(), source="speech", encoder=None, labels=()):
    """A clause every five seconds, and a frame of one colour every second."""
    items = [Item(text=item) if isinstance(item, str) else item for item in items]
    steps = [step(text, 5 * index, source) for index, text in enumerate(told) if text]
    frames = (
        unit([[*(colour == name for name in COLOURS), 0.3, 0] for colour in colours]) if colours else None
    )
    times, encoder = range(len(colours)), encoder or BagOfWords()
    return check(items, steps, times, frames, encoder, ColourMatcher(), "", len(colours) or 30, labels)


def statuses(*arguments, **options):
    return [finding.status for finding in run(*arguments, **options)]


def test_each_item_gets_its_time_and_evidence():
    findings = run(LIST)
    assert [(one.status, one.start, one.end) for one in findings] == [
        ("seen", t, t + 4) for t in (0, 5, 10, 20, 25)
    ]
    assert [one.text for one in findings[1].evidence] == [TOLD[1]]
    assert min(one.confidence for one in findings) >= WEAK_CONFIDENCE


def test_one_cut_one_moved_and_one_foreign_item():
    items = [LIST[4], LIST[0], "Feed the goldfish", *LIST[1:4]]
    told = [text if "Strip" not in text else "" for text in TOLD]
    assert statuses(items, told) == ["out_of_order", "seen", "missing", "seen", "missing", "seen"]


def test_an_item_that_may_come_at_any_time_is_never_out_of_order():
    assert set(statuses([Item(text=LIST[4], anytime=True), *LIST[:4]])) == {"seen"}


def test_a_repeated_item_needs_a_repeat():
    items = ["Sand the door", "Paint the frame", "Sand the door"]
    assert [one.start for one in run(items, items)] == [0, 5, 10]
    assert statuses(items, items[:2]) == ["seen", "seen", "missing"]


def test_two_items_may_share_a_clause_and_one_may_span_two():
    assert statuses(["Peel the pears", "Core the pears"], ["Peel and core the pears."]) == ["seen", "seen"]
    (finding,) = run(["Peel the pears and poach in cider"], ["Peel the pears,", "then poach them in cider."])
    assert (finding.start, finding.end) == (0, 9)


def test_what_was_said_between_steps_counts_but_an_introduction_does_not():
    aside = Label(source="speech", start=10, end=14, text=TOLD[2], kept=False)
    told = [text if "Strip" not in text else "" for text in TOLD]
    assert set(statuses(LIST, told, labels=[aside])) == {"seen"}
    assert statuses(LIST, ["", *told], labels=[aside.model_copy(update={"start": 0})])[2] == "missing"


@pytest.mark.parametrize(
    ("item", "said", "status"),
    [
        ("Use tape", "Do not use tape or glue.", "missing"),
        ("Use glue", "Never apply tape, wax or glue.", "missing"),
        ("Do not use tape", "Do not use tape or glue.", "seen"),
        ("Do not shake the bottle", "Shake the bottle.", "missing"),
        ("Shake the bottle", "Don't shake the bottle.", "missing"),
        ("Rattle the bottle", "Don't shake the bottle.", "cannot_tell"),
        ("Never rattle the ink bottle", "Shake the ink bottle.", "cannot_tell"),
        ("Pull the stuck fuse", "If the fuse is stuck, do not remove it.", "cannot_tell"),
        ("Shake the bottle", "Don't forget to shake the bottle.", "seen"),
        ("Warm the wax", "Warm the wax, but don't boil it.", "seen"),
        ("Oil the chain against rust", "To avoid rust, oil the chain.", "seen"),
        ("Soak the brush for 5 minutes", "Soak the brush for twenty minutes.", "missing"),
        ("Soak the brush for 20 minutes", "Soak the brush for twenty minutes.", "seen"),
    ],
)
def test_a_contradicted_item_is_never_seen(item, said, status):
    (finding,) = run([item], [said])
    assert (finding.status, finding.evidence[0].text) == (status, said)


def test_a_warning_elsewhere_in_the_video_counts_against_an_item():
    (finding,) = run(["Tighten the terminals with glue"])
    assert (finding.status, finding.evidence[0].text) == ("missing", TOLD[3])


def test_an_amount_in_the_next_clause_counts():
    assert statuses(["Fire the clay pot at 900 C"], ["Fire the clay pot,", "at 600 C."]) == ["missing"]


@pytest.mark.parametrize(
    ("item", "said", "differ"),
    [
        ("Fire at 350 F", "heat to 180 degrees Celsius", False),
        ("Fire at 180 F", "heat to 180 degrees Celsius", True),
        ("Fire at 180 C", "heat to 180 degrees", False),
        ("Wait 90 seconds", "wait a minute and a half", False),
        ("Wait 10 seconds", "wait 10 minutes", True),
        ("Wait 12 minutes", "wait 10 to 15 minutes", False),
        ("Wait at most 10 minutes", "wait at least 10 minutes", True),
        ("Wait at least 10 minutes", "wait 15 minutes", False),
        ("Wait at least 10 minutes", "wait 5 minutes", True),
        ("Pump it to 2 bar", "pump it to 2 psi", True),
        ("Pump it to 2 bar", "pump it to 29 psi", False),
        ("Give 0.5 mg", "give point five mg", False),
        ("Give 5 mg", "give point five mg", True),
        ("Tighten to 108 Nm", "tighten to 80 foot pounds", False),
        ("Fit 3 screws", "fit four screws", True),
        ("Fit 3 screws", "fit the screws in two rows", False),
        ("2 cups sand, 1 cup lime", "one cup of sand and two cups of lime", True),
        ("Add 2 tsp of dye", "add 2 tbsp of dye", True),
        ("Wait 10 minutes", "wait a while", False),
    ],
)
def test_amounts(item, said, differ):
    assert amounts_differ(item, said) == differ


def test_said_otherwise_is_told_apart_from_not_seen_in_every_output():
    findings = run(
        ["Soak the brush for 20 minutes", "Feed the goldfish"], ["Soak the brush for ten minutes."]
    )
    guide = make_guide(checklist=findings)
    assert [one["said_otherwise"] for one in guide.model_dump()["checklist"]] == [True, False]
    for page in (render_html(guide), render_markdown(guide), str(compose(guide, {}).checklist)):
        assert (page.count("Said otherwise"), page.count("Not seen")) == (1, 1)
        assert "The video says: “Soak the brush for ten minutes.”" in page


def test_an_item_is_seen_only_if_all_its_parts_are():
    item = "Wash, sand and prime the oak door"
    (part,) = run([item], ["Sand the oak door."])
    assert (part.status, part.unseen_parts, part.said_otherwise) == (
        "missing",
        ("Wash", "prime the oak door"),
        False,
    )
    assert statuses([item], ["Wash the oak door.", "Sand it.", "Prime it."]) == ["seen"]


def test_a_terse_list_is_placed_by_its_order_where_its_words_fit_several_places():
    told = [
        "Loosen the wheel nuts.",
        "Raise the car jack.",
        "Pull the flat wheel.",
        "Fit the spare wheel.",
        "Lower the car jack.",
    ]
    findings = run(["undo nuts", "jack up", "wheel off", "wheel on", "jack down", "feed goldfish"], told)
    assert [(one.status == "missing", one.start) for one in findings] == [
        *((False, 5 * at) for at in range(5)),
        (True, None),
    ]


def test_with_no_evidence_nothing_is_missing():
    assert set(statuses(LIST, [])) == {"cannot_tell"}


def test_items_without_content_words_do_no_harm():
    assert len(run(["It", "Do it"], ["And so on."])) == 2


def test_pictures_alone_give_a_weak_finding_and_never_a_missing_one():
    colours = ["red"] * 4 + ["green"] * 4 + ["blue"] * 4
    findings = run(
        ["Paint it red", "Paint it yellow", "Paint it green", "Paint it blue for 5 minutes"], [], colours
    )
    assert [one.status for one in findings] == ["seen", "cannot_tell", "seen", "cannot_tell"]
    assert (findings[2].start, findings[2].end) == (4, 7)
    assert 0 < findings[2].confidence < WEAK_CONFIDENCE


def test_a_label_on_screen_names_a_thing_and_proves_no_action():
    named, other = run(["Spread the wood glue", "Clamp the boards"], ["wood glue"], source="screen")
    assert (named.status, other.status) == ("seen", "cannot_tell")
    assert named.confidence < WEAK_CONFIDENCE


def test_a_caption_is_as_weak_as_a_picture():
    seen, other = run(["Unscrew the socket", "Feed the goldfish"], TOLD, source="vision")
    assert (seen.status, other.status) == ("seen", "cannot_tell")
    assert seen.confidence < WEAK_CONFIDENCE


def test_an_untold_item_that_shows_in_a_silence_is_not_called_missing():
    colours = ["green"] * 32 + ["red"] * 4
    assert statuses([*LIST, "Paint it red"], TOLD, colours)[-1] == "cannot_tell"
    assert statuses([*LIST, "Paint it red"], TOLD, colours[::-1])[-1] == "missing"


PHASES = [Item(text=f"The {name} coat", looks=(name,), minutes=1) for name in ("red", "green", "blue")]


def test_phases_are_placed_by_their_pictures():
    findings = run(PHASES, [], ["red"] * 40 + ["green"] * 80 + ["blue"] * 80)
    assert [(one.status, one.start, one.end) for one in findings] == [
        ("seen", 0, 40),
        ("seen", 40, 120),
        ("seen", 120, 200),
    ]


def test_a_phase_that_may_come_early_does():
    phases = [*PHASES[:2], PHASES[2].model_copy(update={"anytime": True})]
    assert [one.start for one in run(phases, [], ["red"] * 40 + ["blue"] * 80 + ["green"] * 80)] == [
        0,
        120,
        40,
    ]


def test_an_absent_phase_is_not_seen_and_another_kind_of_video_gets_no_times():
    assert statuses(PHASES, [], ["red"] * 100 + ["blue"] * 100) == ["seen", "cannot_tell", "seen"]
    assert {(one.status, one.start) for one in run(PHASES, [], ["yellow"] * 200)} == {("cannot_tell", None)}


@given(st.lists(st.lists(st.tuples(st.integers(0, 6), st.integers(1, 3)), max_size=2), max_size=6))
def test_the_chain_is_the_longest_and_then_the_surest(options):
    def worth(chain):
        return (
            (len(chain), sum(score for _, score in chain))
            if all(a[0] <= b[0] for a, b in pairwise(chain))
            else (-1, 0)
        )

    chosen = [options[item][choice] for item, choice in sorted(in_order(dict(enumerate(options))).items())]
    every = product(*([None, *found] for found in options))
    assert worth(chosen) == max(worth(list(filter(None, chain))) for chain in every)


@pytest.mark.models
def test_a_checklist_in_other_words():
    items = [
        "Check that the outlet works",
        "Turn the mains power off",
        "Remove the socket",
        "Whisk the eggs",
        "Bare the wires",
        "Screw the terminals tight",
    ]
    found = statuses(items, encoder=Models(Settings()).text_encoder)
    assert found == ["out_of_order", "seen", "seen", "missing", "seen", "seen"]


@pytest.mark.models
def test_the_gallbladder_phases_are_placed_better_than_by_an_even_split(shared_data):
    models, domain = Models(Settings()), load_domain("cholecystectomy")
    frames = list(sample_frames(probe(shared_data / "surgery" / "video70.mp4"), 1 / 30, 480))
    vectors = models.image_text_encoder.embed_images([frame.image for frame in frames])
    times = [frame.time for frame in frames]
    findings = check(
        domain.checklist, (), times, vectors, BagOfWords(), models.image_text_encoder, domain.about, 1195
    )
    placed = [Cue(one.start, one.end, phase_key(one.item)) for one in findings]
    true = [
        Cue(one.start, one.end, phase_key(one.text))
        for one in read_cholec80(shared_data / "surgery")["video70"].steps
    ]
    assert frame_accuracy(placed, true) > 0.5  # an even split has 0.25
    assert max(one.confidence for one in findings) < WEAK_CONFIDENCE


def test_an_unrelated_checklist_gains_nothing_from_its_order():
    assert statuses(["Feed the goldfish", "Strip the bed", "Walk the dog"]) == ["missing"] * 3
