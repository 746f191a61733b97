"""Which language some words are in, and what it is called."""

from collections.abc import Mapping

from babel import Locale

from prism_video.text.english import FUNCTION_WORDS, bare, word_set

SAMPLE_CHARACTERS = 5000
_ONLY_ENGLISH = FUNCTION_WORDS - word_set("a i in on no so me an do am as is was to we of or")


def is_english(language: str | None) -> bool:
    """With no language too, as captions are English."""
    return language is None or language_code(language) == "en"


def detect_language(text: str) -> str | None:
    if not text.strip():
        return None
    words = text.split()
    if (
        sum(bare(word) in _ONLY_ENGLISH for word in words) >= 0.15 * len(words)
        or len(words) < 5 * text.isascii()
    ):
        return "en"
    import py3langid  # its model takes half a second to load

    return str(py3langid.classify(text[:SAMPLE_CHARACTERS])[0])


def language_code(language: str) -> str:
    """ "de" from "German" or "de-AT". What is neither a code nor an English name stays as it is."""
    typed = language.strip().lower().replace("_", "-")
    codes = {name.lower(): code for code, name in _names().items()}
    code = codes.get(typed, typed).replace("_", "-").partition("-")[0]
    return code if code in _names() else language


def language_name(language: str | None) -> str:
    """A code such as "pt-BR" as a name, which models follow better. None is English, as captions are."""
    language = language or "en"
    return _names().get(language_code(language), language.strip().title())


def _names() -> Mapping[str, str]:
    return Locale("en").languages
