from pathlib import Path

import pytest

from prism_video.errors import SettingsError
from prism_video.settings import EMBEDDED_MODEL, Settings, load_settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_options_override_a_config_file_whose_paths_are_its_own(tmp_path, encoding):
    config = tmp_path / "prism.toml"
    config.write_text(
        'group-size = 15\r\nfps = 2\r\nexpect = "list.txt"\r\nabout = "crème brûlée"', encoding=encoding
    )
    settings = load_settings(config, fps=4, about=None)
    assert (settings.group_size, settings.fps, settings.about) == (15, 4, "crème brûlée")
    assert settings.expect == tmp_path / "list.txt"


def test_a_domain_file_is_beside_the_config_and_an_empty_value_is_unset(tmp_path):
    (tmp_path / "prism.toml").write_text('domain = "kiln.toml"\nwriter = ""')
    settings = load_settings(tmp_path / "prism.toml")
    assert (settings.domain, settings.writer) == (str(tmp_path / "kiln.toml"), None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"fsp": 1}, "did you mean fps"),
        ({"match_threshold": 2}, "match_threshold is wrong"),
        ({"base_url": "http://me:secret@localhost/v1"}, "no credentials"),
        ({"language": "de"}, "--writer"),
    ],
)
def test_a_wrong_setting_is_named(options, message):
    with pytest.raises(SettingsError, match=message) as error:
        load_settings(**options)
    assert "secret" not in str(error.value)


def test_a_server_named_only_for_the_writer_gets_no_pictures():
    settings = Settings(writer="big", base_url="http://localhost:8080/v1")
    assert (settings.served("big"), settings.served(EMBEDDED_MODEL)) == (True, False)


def test_every_setting_is_in_the_manual():
    manual = (Path(__file__).parent.parent / "docs" / "settings.md").read_text(encoding="utf-8")
    assert [name for name in Settings.model_fields if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [("fps = true", "fps is wrong"), ("group-size = 5\ngroup_size = 9", "group_size twice")],
)
def test_a_config_file_is_not_guessed_at(tmp_path, text, message):
    (tmp_path / "prism.toml").write_text(text)
    with pytest.raises(SettingsError, match=message):
        load_settings(tmp_path / "prism.toml")
