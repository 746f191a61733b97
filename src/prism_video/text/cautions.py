"""Find the sentences that warn."""

import re

from prism_video.text.english import lowered
from prism_video.text.sentences import join_words, split_sentences
from prism_video.text.stance import announces_mistake

THREAT_WORDS = 25  # in a longer sentence the harm may have another cause

_HARMLESS = re.compile(
    r"\b(?:do not|don't|never) (?:have to|need|worry|forget|miss|know|mind|get me|be (?:afraid|shy|scared))\b"
    r"|\b(?:you|we) (?:do not|don't) (?:even|really) (?:have|need)\b|\bwhy don't\b|\bnever too\b"
    r"|\b(?:i|if you|if we|so you|that|who|which|i've|i have|it's|it is|i'd|you've|you'll|you will|they)"
    r"(?: \w+ly| just| still)? (?:do not|don't|never)\b(?! (?:recommend|advise|suggest|want you|do is))"
)
_HARM = (
    r"(?:ruin|damag|break|burn|strip|injur|hurt|kill|crack|explod|destroy|lose|shock|tear|bend|snap|curdl"
    r"|chok|suffocat|die\b|spoil|wreck|warp|seiz|be (?:off|wrong|useless|sorry|in trouble)\b)"
)
_WILL = r"(?:will|'ll|going to|gonna|can|could|may|might)"
_THAT = r"(?:that|this|it)"
_REJECTIONS = (
    r"(?<!if you )\b(?:(?:do|would|should|must)(?: not|n't)|never) (?:\w+ )?"
    rf"(?:do|try|recommend|advise|suggest) (?:doing )?(?:{_THAT}|so)\b",
    r"(?:\bdon't|\bdo not|^never) (?!need|have|like|know|mind)\w+ (?:that|this)(?: one)?\W*$",
    r"(?:^|, |\bplease |\bi )(?:don't|do not|never(?: do)?)(?:\W*$|,(?! ever))",
    rf"\b{_THAT}(?:'s| is| was) (?:\w+ ){{0,2}}(?:wrong|mistake|myth|(?:bad|terrible) idea|no-no)\W*$",
    rf"\b{_THAT}(?:'s| is) (?:not|no longer|never) (?:recommended|advised|allowed|a good idea|how you)",
    r"\bthat(?:'s| is| was) (?:exactly )?(?:what not to|how not to|the wrong way)",
    rf"\bthat(?:'s| is) (?:how|a \w+ way to) (?:\w+ ){{0,3}}{_HARM}",
    r"^(?:(?:big|huge) mistake|(?:bad|terrible) idea|wrong|please,? no)\W*$",
)
_REJECTION = re.compile("|".join(_REJECTIONS))
# "Pull too hard and you'll snap it" has the form of an order.
_THREAT = re.compile(
    r"(?:[^,]*\btoo \w+|(?:over|under)\w{3,}|skip|forget|miss|ignore|do (?:this|that))\b"
    r"[^,]*,? and (?:you|your|it|they)\b"
    rf"|[^,]*,? and (?:you|your|it|they|the)\b[^,]*{_WILL}(?: \w+){{0,2}}? {_HARM}"
)
_ENGLISH = (
    r"do not|don't|never|avoid|try not|careful|cautious|caution|warning|beware|watch out|mistake",
    r"kill(?:s|ed)? (?:you|the|it|them)|fatal|deadly|lethal|electrocut\w+|poison\w*",
    r"explode|catch(?:es)? fire|a must|illegal|(?:not|\w+n't) (?:safe|suitable)",
    r"keep (?:\S+ ){1,5}(?:away from|off the|clear of|out of reach)",
    r"(?:so|and|but|please,?) no (?!one|more|need|matter|longer|problem|worries|way|wait)\w+",
    r"danger(?:ous)?|hazard\w*|unsafe|toxic|flammable|under no circumstances|irreversible",
    r"(?:must|should)(?: not|n't)|(?:can|may) ?not (?:be|touch|exceed|go|get|use|let)|not to be",
    r"(?:i|we) (?:wouldn't|would not)|(?:nobody|no one|nothing) (?:should|must|may)",
    r"(?:worst|last) thing you (?:can|could|want|should)|no (?:more|less|\w+er) than|not too",
    r"(?:tell|ask|remind|warn)\w* (?:\w+ ){1,2}not to|resist the|nowhere near|(?:bad|terrible) idea",
    r"nothing (?:is|gets|goes)\b.* (?:until|unless|before)|you (?:can't|cannot) (?:\w+ ){1,2}(?:back|again)",
    r"(?:can|could|may|might|will) (?:\w+ )?(?:choke|suffocate|die|drown|faint)",
    rf"(?:if you|or|otherwise)\b.*{_WILL}(?: \w+){{0,2}}? {_HARM}\w*",
    r"you(?:'ll| will| can| could| may| might) (?:burn|injure|hurt|damage|ruin|cut your\w*)",
    r"^(?:no|non|not) (?!bad|really|sure|only|yet|quite|much|that|a |at |to mention)"
    r"(?!.*\?$|problem|worries|need|matter|one|way|wonder|doubt)\w+",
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
    rf"(?:but |and )?(?:(?:this|that|otherwise|or|not until)\b|(?:they|it|you) ?{_WILL}(?: \w+)? {_HARM})"
)


def warns(sentence: str) -> bool:
    text = lowered(sentence)
    found = _SAFEGUARD.search(text) or _WARNING.search(_HARMLESS.sub("~", text))
    return bool(found or _REJECTION.search(text)) or threatens(text) or announces_mistake(text)


def rejects(sentence: str) -> bool:
    """Whether it condemns what was just said: "Never do that", "That's a myth"."""
    found = _REJECTION.search(lowered(sentence))
    return found is not None and len(sentence[: found.start()].split()) <= 3  # or it names the thing itself


def threatens(sentence: str) -> bool:
    text = lowered(sentence)
    return len(text.split()) <= THREAT_WORDS and bool(_THREAT.match(text))


def points_back(warning: str) -> bool:
    """Whether it means nothing without the sentence before."""
    return rejects(warning) or bool(_POINTS_BACK.match(lowered(warning)))


def find_cautions(text: str) -> tuple[str, ...]:
    """Each warning, with the sentence before or after it where that is what it warns of."""
    sentences = split_sentences(text)
    spans: list[range] = []
    for index, sentence in enumerate(sentences):
        if warns(sentence):
            start = max(0, index - points_back(sentence))
            if spans and start in spans[-1]:
                start = spans.pop().start
            spans.append(range(start, index + 1 + announces_mistake(sentence)))
    return tuple(join_words(sentences[span.start : span.stop]) for span in spans)
