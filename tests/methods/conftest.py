import pytest

from tests.fakes.colours import write_subtitles, write_video


@pytest.fixture(scope="session")
def silent(tmp_path_factory):
    scenes = [("red", 12), ("green", 12), ("blue", 12), ("yellow", 11)]
    return write_video(tmp_path_factory.mktemp("silent") / "walls.mp4", scenes)


@pytest.fixture(scope="session")
def narration(tmp_path_factory):
    lines = [
        (0.5, 2, "Hello and welcome back."),
        (2, 6, "First we're going to paint the red wall with 2 coats."),
        (13, 17, "Next, sand the green wall. Do not use water."),
        (25, 29, "Now polish the blue wall for ten minutes."),
        (37, 41, "Finally, wipe the yellow wall."),
        (43, 46, "Thanks for watching."),
    ]
    return write_subtitles(tmp_path_factory.mktemp("narration") / "talk.srt", lines)
