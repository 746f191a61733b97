"""The words that negate, in the languages whose negation we can check."""

import re

_NEGATORS = {
    "en": "not no never nor neither none nothing without avoid avoids avoiding refrain",
    "de": "nicht kein keine keinen keinem keiner nie niemals ohne vermeiden",
    "fr": "pas jamais sans évitez éviter",
    "es": "no nunca sin evita evite evitar",
    "it": "non mai senza evita evitare",
    "pt": "não nunca sem evite evitar",
    "nl": "niet geen nooit zonder",
    "ru": "не нет нельзя никогда без",
    "hi": "नहीं मत न बिना",
    "vi": "không đừng chớ",
}
_UNSPACED_NEGATORS = re.compile("不|别|没|勿|禁止|ない|ません|ずに")
NEGATORS = frozenset(word for words in _NEGATORS.values() for word in words.split())
NEGATOR_LANGUAGES = frozenset(_NEGATORS)

_FORBIDS = re.compile(
    r"\W*(?:\d+[.)] )?(?:please )?(?:(?:do not|don['’]?t)(?! (?:forget|worry))|never|avoid|be careful|careful"
    r"|warning|caution|danger|nunca|jamais|niemals|vorsicht|achtung|cuidado|нельзя|осторожно)\b"
    r"|.*\b(?:must not|mustn['’]t|must never|, (?:but )?(?:do not|don['’]t|never))\b"
    r"|.*(?:不要|切勿|请勿|ないで|禁止)",
    re.IGNORECASE,
)


def unspaced_negations(text: str) -> int:
    """How many there are in Chinese or Japanese, where they are no words of their own."""
    return len(_UNSPACED_NEGATORS.findall(text))


def prohibits(sentence: str) -> bool:
    """Whether a written sentence forbids in so many words. Speech is for the reader to judge."""
    return bool(_FORBIDS.match(sentence))
