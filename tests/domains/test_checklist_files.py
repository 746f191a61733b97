import pytest

from prism_video.domains import Item, load_domain, preset_names, read_checklist
from prism_video.errors import InputError, SettingsError

ITEMS = ["Unplug the lamp", "1.5 turns, no more", "2 - 3 drops of oil", "Fit the shade"]


@pytest.fixture
def read(tmp_path):
    def read(text, name="list.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_checklist(tmp_path / name)

    return read


def texts(items):
    return [item.text for item in items]


@pytest.mark.parametrize(
    "form",
    [
        *("{}", "  {}  ", "- {}", "* {}", "• {}", "•\t{}", "\uf0b7\t{}", "☐ {}", "- [ ] {}", "[x] {}"),
        *("{n}. {}", "{n}) {}", "({n}) {}", "{n}\t{}", "2.{n}. {}", "b) {}", "iv. {}"),
        *("Step {n}: {}", "**Step {n}.** {}", "## Step {n}\n{}", "{n}. **{}**", '"{}",,', "{}\n"),
    ],
)
def test_markers_are_not_part_of_an_item(read, form):
    assert texts(read("\n".join(form.format(item, n=n) for n, item in enumerate(ITEMS, 1)))) == ITEMS


@pytest.mark.parametrize("top", ["# Lamp", "Lamp\n====", "To do:", "Mending a lamp", "Steps", "---"])
def test_a_heading_is_not_an_item(read, top):
    assert texts(read(f"{top}\n\n" + "\n".join(f"- {item}" for item in ITEMS))) == ITEMS


def test_an_item_above_a_rule_and_one_without_its_bullet_are_kept(read):
    assert texts(read("- Sand\n---\n- Prime\nPaint\n- Dry")) == ["Sand", "Prime", "Paint", "Dry"]


def test_an_indented_line_continues_a_marked_item(read):
    assert texts(read("1. Sand the\n   door\n   - Wipe it\n2. Paint")) == [
        "Sand the door",
        "Wipe it",
        "Paint",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_windows_files(read, encoding):
    assert texts(read("Sauté the leek\r\nPurée it\r\n", encoding=encoding)) == ["Sauté the leek", "Purée it"]


def test_an_item_may_say_how_it_looks(read):
    assert read("Prime (looks: a white wall; a roller)") == (
        Item(text="Prime", looks=("a white wall", "a roller")),
    )


def test_a_command_keeps_its_pipe(read):
    assert read("Run `ls | wc`") == (Item(text="Run ls | wc"),)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no checklist items"),
        ("# Lamp\n\n- \n", "no checklist items"),
        ("Sand\n" * 201, "201 items"),
        ("Sand\n" + "and sand " * 60, "Line 2"),
        ("{\\rtf1 Sand}", "plain text"),
        ("| Step | Who |\n|---|---|\n| Sand | me |", "plain text"),
    ],
)
def test_a_bad_checklist_names_its_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_a_plain_list_of_a_presets_phases_gains_their_descriptions(read):
    names = [
        "Preparation",
        "Dissection of Calot's triangle",
        "ClippingCutting",
        "Gallbladder extraction",
        "Count swabs",
    ]
    preset = load_domain("cholecystectomy").checklist
    items = read("\n".join(names))
    assert texts(items) == names
    assert [item.looks for item in items] == [*(preset[index].looks for index in (0, 1, 2, 6)), ()]
    assert items[1].minutes == 16


def test_one_shared_name_does_not_make_a_list_surgical(read):
    assert read("Preparation\nBaking") == (Item(text="Preparation"), Item(text="Baking"))


def test_the_presets():
    sizes = {name: len(load_domain(name).checklist) for name in preset_names()}
    assert sizes == {"cholecystectomy": 7, "cooking": 0, "pituitary": 12}
    assert all(load_domain(name.title()).about for name in sizes)


def test_a_users_own_domain_is_also_a_checklist(read, tmp_path):
    items = read('about = "a kiln"\n[[checklist]]\ntext = "Fire\xa0it"\nminutes = 90', "kiln.toml")
    assert [(item.text, item.minutes) for item in items] == [("Fire it", 90)]
    assert load_domain(str(tmp_path / "kiln.toml")).about == "a kiln"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("about = ", "not valid TOML"),
        ('[[checklist]]\ntext = " "', "checklist 1 text"),
        ('[[checklist]]\ntext = "Fire"\nlooks = "a flame"', "checklist 1 looks .* a list"),
        ('checklist = ["Fire"]', "checklist 1 .* write each item as"),
        ("# Kiln", "neither an about line nor a checklist"),
    ],
)
def test_a_bad_domain_names_its_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "kiln.toml")


def test_an_unknown_domain_lists_the_known_ones():
    with pytest.raises(SettingsError, match="cholecystectomy, cooking, pituitary"):
        load_domain("knitting")
