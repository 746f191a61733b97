"""Find the sentences that warn."""

import re

from prism_video.text.sentences import join_words, split_sentences

_HARMLESS = re.compile(
    r"\b(?:do not|don't|never) (?:have to|need|worry|forget|miss|know|mind|get me|be (?:afraid|shy|scared))\b"
    r"|\b(?:you|we) (?:do not|don't) (?:even|really) (?:have|need)\b|\bwhy don't\b|\bnever too\b"
    r"|\b(?:i|if you|if we|that|who|which|i've|i have|it's|it is|i'd|you've|you'll|you will|they)"
    r"(?: \w+ly| just| still)? (?:do not|don't|never)\b(?! (?:recommend|advise|suggest|want you))"
)
_HARM = (
    r"(?:ruin|damag|break|burn|strip|injur|hurt|kill|crack|explod|destroy|lose|shock|tear|bend|snap|curdl)"
)
_ENGLISH = (
    r"do not|don't|never|avoid|try not|careful|cautious|caution|warning|beware|watch out|mistake",
    r"kill(?:s|ed)? (?:you|the|it|them)|fatal|deadly|lethal|electrocut\w+|poison\w*",
    r"explode|catch(?:es)? fire|a must",
    r"keep (?:\S+ ){1,5}(?:away from|off the|clear of|out of reach)",
    r"(?:so|and|but|please,?) no (?!one|more|need|matter|longer|problem|worries|way|wait)\w+",
    r"danger(?:ous)?|hazard\w*|unsafe|toxic|flammable|under no circumstances|irreversible",
    r"(?:must|should)(?: not|n't)|(?:can|may) ?not (?:be|touch|exceed|go|get|use|let)|not to be",
    r"(?:i|we) (?:wouldn't|would not)|(?:nobody|no one|nothing) (?:should|must|may)",
    r"(?:worst|last) thing you (?:can|could|want|should)|no (?:more|less|longer|hotter) than|not too",
    rf"(?:if you|or|otherwise)\b.*(?:will|'ll|going to|gonna|can|could|may|might)(?: \w+){{0,2}}? {_HARM}\w*",
    r"you(?:'ll| will| can| could| may| might) (?:burn|injure|hurt|damage|ruin|cut your\w*)",
    r"^(?:no|non|not) (?!bad|really|sure|only|yet|quite|much|that|a |at |to mention)"
    r"(?!problem|worries|need|matter|one|way|wonder|doubt)\w+",
)
_OTHER_LANGUAGES = (
    r"nunca|cuidado|evit[ea]r?|não|jamais|évitez|attention (?:à|de)|ne \w+ pas|n'\w+ pas|attenzione",
    r"niemals|nicht|keine?[ns]?|vorsicht|achtung|nooit|niet|нельзя|осторожно|не \w+те",
)
_WARNING = re.compile(
    rf"\b(?:{'|'.join(_ENGLISH + _OTHER_LANGUAGES)})\b|不要|切勿|请勿|小心|注意|ないで|禁止|마세요|주의"
)
_SAFEGUARD = re.compile(
    r"\b(?:sure|important|care|remember|check)(?: \S+){0,8}? (?:not|no|\w+n't)\b(?! (?:have|need))"
)
_POINTS_BACK = re.compile(
    r"(?:not|n't|never) (?:\w+ )?(?:do|try) (?:that|this|it|so)\b|\b(?:don't|do not|never(?: do)?)\W*$"
    r"|^(?:but |and )?(?:this|that|otherwise|or)\b",
    re.IGNORECASE,
)


def warns(sentence: str) -> bool:
    text = sentence.lower().replace("’", "'")
    return bool(_SAFEGUARD.search(text) or _WARNING.search(_HARMLESS.sub("~", text)))


def points_back(warning: str) -> bool:
    """Whether it means nothing without the sentence before, as "Never do that" does."""
    return bool(_POINTS_BACK.search(warning))


def find_cautions(text: str) -> tuple[str, ...]:
    sentences = split_sentences(text)
    return tuple(
        join_words(sentences[max(0, index - points_back(sentence)) : index + 1])
        for index, sentence in enumerate(sentences)
        if warns(sentence)
    )
