import errno
import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from prism_video.errors import InputError, OutputError
from prism_video.files import write_atomically
from prism_video.store import find_guides, load_guide, save_guide
from tests.store.samples import TEXTS, make_guide, pictures_of

FIRST = make_guide()
SECOND = make_guide((*TEXTS[:2], "Pump the tube to 65 psi."), run="b", shift=0.5)


def save(directory, guide):
    return save_guide(directory, guide, pictures_of(guide))


def visible(directory):
    names = {path.relative_to(directory).as_posix() for path in directory.rglob("*") if path.is_file()}
    return {name: (directory / name).read_bytes() for name in names if not name.startswith(".")}


def assert_whole(directory):
    guide = load_guide(directory)
    assert guide in (FIRST, SECOND)
    assert set(pictures_of(guide)) <= set(visible(directory))
    assert (directory / "index.html").read_text().endswith("</html>")
    assert (directory / "summary.md").read_text().endswith("psi.\n")


def test_a_guide_is_three_files_and_its_pictures(tmp_path):
    assert save(tmp_path / "g", FIRST) == load_guide(tmp_path / "g") == FIRST
    assert set(visible(tmp_path / "g")) == {"summary.json", "summary.md", "index.html", *pictures_of(FIRST)}


def test_a_rerun_clears_only_its_own_stale_pictures(tmp_path):
    save(tmp_path, FIRST)
    theirs = {"notes.txt": b"mine", "frames/7.5-mine.jpg": b"mine", "frames/2.0-a.jpg": b"with an arrow"}
    for name, data in theirs.items():
        (tmp_path / name).write_bytes(data)
    assert save(tmp_path, SECOND) == SECOND
    files = visible(tmp_path)
    assert set(files) == {"summary.json", "summary.md", "index.html", *pictures_of(SECOND), *theirs}
    assert {name: files[name] for name in theirs} == theirs


@pytest.mark.parametrize("name", ["summary.md", "index.html"])
def test_a_page_changed_by_hand_is_kept_with_its_pictures(tmp_path, name, caplog):
    save(tmp_path, FIRST)
    mine = (tmp_path / name).read_text().replace("60 psi", "55 psi")
    (tmp_path / name).write_text(mine)
    for _ in range(2):
        save(tmp_path, SECOND)
    assert (tmp_path / name).read_text() == mine
    assert "65 psi" in (tmp_path / name.replace(".", ".new.")).read_text()
    assert set(pictures_of(FIRST)) <= set(visible(tmp_path))
    assert "changed by hand" in caplog.text


def test_fields_of_the_users_own_are_kept_in_a_copy(tmp_path):
    save(tmp_path, FIRST)
    mine = json.dumps(FIRST.model_dump() | {"approved": "yes"})
    (tmp_path / "summary.json").write_text(mine)
    save(tmp_path, SECOND)
    assert [path.read_text() for path in tmp_path.glob("summary.*.json")] == [mine]


def test_without_its_records_a_folder_still_loses_nothing(tmp_path):
    mine = FIRST.model_copy(update={"title": "Mine"})
    save(tmp_path, mine)
    shutil.rmtree(tmp_path / ".prism")
    save(tmp_path, SECOND)
    assert "65 psi" in (tmp_path / "summary.md").read_text()
    assert [json.loads(path.read_text())["title"] for path in tmp_path.glob("summary.*.json")] == ["Mine"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version": 99}', "format 99.*upgrade"),
        ('{"title": ', "not valid JSON"),
        ("[]", "not a valid guide"),
    ],
)
def test_a_summary_that_cannot_be_read_is_refused_and_left(tmp_path, content, message):
    (tmp_path / "summary.json").write_text(content)
    with pytest.raises(InputError, match=message):
        save(tmp_path, FIRST)
    assert visible(tmp_path) == {"summary.json": content.encode()}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_summary_saved_by_an_editor_is_read(tmp_path, encoding):
    guide = make_guide(title="Crème brûlée")
    (tmp_path / "summary.json").write_text(guide.model_dump_json(indent=1), encoding, newline="\r\n")
    assert load_guide(tmp_path) == guide


def test_the_first_format_stays_readable(tmp_path):
    (tmp_path / "summary.json").write_text(
        '{"version": 1, "source": {"name": "a.mp4", "duration": 9}, "title": "T", "summary": "S", "steps": [{'
        '"start": 1, "end": 2, "title": "A", "text": "B", "confidence": 1, "keyframe": null}]}'
    )
    assert [(step.start, step.text) for step in load_guide(tmp_path).steps] == [(1, "B")]


def test_a_picture_cannot_be_written_outside_frames(tmp_path):
    step = FIRST.steps[0]
    step = step.model_copy(
        update={"keyframe": step.keyframe.model_copy(update={"path": "frames/../../x.jpg"})}
    )
    with pytest.raises(OutputError):
        save(tmp_path / "g", make_guide(steps=(step,)))
    assert visible(tmp_path) == {}


def fail_at_call(patch, number, failure):
    """Make the number-th call that changes the disk fail. Returns the count of calls."""
    calls = count()
    for name in ("fsync", "replace", "rename"):

        def failing(*arguments, real=getattr(os, name)):  # noqa: B008
            if next(calls) == number:
                failure()
            return real(*arguments)

        patch.setattr(os, name, failing)
    return calls


def fill_disk():
    raise OSError(errno.ENOSPC, "No space left on device")


def interrupt():
    raise KeyboardInterrupt


def save_and_die(directory, number):
    if (child := os.fork()) == 0:
        fail_at_call(pytest.MonkeyPatch(), number, lambda: os._exit(1))
        save(directory, SECOND)
        os._exit(0)
    os.waitpid(child, 0)


@pytest.mark.parametrize("existing", [False, True])
@pytest.mark.parametrize("failure", [fill_disk, interrupt, "kill"])
def test_a_failure_at_any_moment_leaves_a_whole_guide_or_none(tmp_path, existing, failure):
    if failure == "kill" and not hasattr(os, "fork"):
        pytest.skip("needs fork")
    with pytest.MonkeyPatch.context() as patch:
        calls = fail_at_call(patch, -1, None)
        save(tmp_path / "clean", SECOND)
    for number in range(next(calls)):
        directory = tmp_path / str(number) / "g"
        if existing:
            save(directory, FIRST)
        if failure == "kill":
            save_and_die(directory, number)
        else:
            with pytest.MonkeyPatch.context() as patch:
                fail_at_call(patch, number, failure)
                try:
                    save(directory, SECOND)
                except OutputError as error:
                    assert "No space left" in str(error)
                except KeyboardInterrupt:
                    pass
        assert find_guides(directory.parent) == ([directory] if directory.exists() else [])
        if existing or directory.exists():
            assert_whole(directory)
        assert save(directory, SECOND) == SECOND  # nothing half-done is taken for an edit
        assert visible(directory) == visible(tmp_path / "clean")
        assert {path.name for path in directory.parent.iterdir()} <= {"g", ".prism.lock"}


def test_runs_at_the_same_time_take_turns(tmp_path):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda guide: save(tmp_path / "g", guide), [FIRST, SECOND] * 6))
    assert_whole(tmp_path / "g")
    assert len(visible(tmp_path / "g")) == 6


def test_a_failed_atomic_write_leaves_the_old_file_alone(tmp_path, monkeypatch):
    write_atomically(tmp_path / "a", b"old")
    fail_at_call(monkeypatch, 0, fill_disk)
    with pytest.raises(OutputError, match="No space left"):
        write_atomically(tmp_path / "a", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a", b"old")]
