"""What people say in a how-to video that is not part of the procedure."""

import re

from prism_video.text.english import lowered

_PHRASES = {
    "plug": (
        r"subscrib\w+(?! to (?!my|our|us|me|th\w+ channel))|thumbs up|sponsor\w*|link in|follow for",
        r"(?:like|share|enjoy(?:ed)?) (?:this|the|my|our) video|(?:like|follow|find|visit|join) (?:us|me)",
        r"(?:my|our) (?:\w+ )?(?:channel|blog|website|cookbook|videos?|instagram|facebook|patreon)",
        r"for more (?:\S+ ){0,2}(?:videos|recipes|tips|advice|info\w*|tutorials|ideas)",
        r"in the (?:description|comments?)(?! (?:field|box))|comments? (?:down )?below",
        r"leave (?:me |us )?a (?:comment|like)|(?:hit|smash) (?:the|that) (?:like|bell)",
        r"use (?:\w+ )?code|link (?:down )?below|(?:click|ring|tap) (?:the|that) bell|next (?:video|episode)",
        r"(?:full|complete|written|printable) recipe",
    ),
    "farewell": (
        r"thanks? (?:you )?(?:\w+ ){0,3}for (?:watching|joining|listening)|see you(?! can| have| get|')",
        r"(?:good)?bye|you won't (?:regret|be disappointed)|(?:that|it)'s a wrap(?=\W*$)",
        r"(?:i )?hope you|try (?:this|these)(?: \w+)? (?:out|at home|recipe)",
    ),
    "greeting": (
        r"^(?:hi|hello|hey|howdy|good (?:morning|evening|afternoon))|welcome (?:back|to)|my name(?: is|'s)",
    ),
    "introduction": (
        r"(?:show|showing|teach|teaching|walk) (?:you|y'all)",
        r"(?:(?:i|we|me)\b\S*|gonna) (?:\S+ ){0,3}tell you",
        r"(?:here's|this is|learn) how to|^how to",
        r"follow (?:these|the|this|my|our) (?:\w+ )?(?:steps|guide|tips)(?=\W*$)",
        r"only (?:takes|needs?) \w+ ingredients",
        r"in (?:this|today's) (?:video|episode|tutorial|lesson)|by the end of this",
        r"today,? (?:i|we)\S* (?:\S+ ){0,2}(?:gonna|going|will|(?:mak|cook|prepar|build|look|learn)\w+)",
        r"(?:make|making|cook|cooking|prepare|preparing) (?:\S+ ){0,6}today",
        r"let's (?:get started|begin|go|do (?:it|this)|get (?:cooking|into it))(?=\W*$)",
    ),
}
_PATTERNS = {kind: re.compile(rf"\b(?:{'|'.join(phrases)})\b") for kind, phrases in _PHRASES.items()}
_ANECDOTE = re.compile(
    r"\b(?:(?:last|first) time (?:i|we)|last (?:time|week|year|night)|yesterday|ago|other day|used to"
    r"|when i was|i once|once when|back in (?:19|20)\d\d|i remember"
    r"|accidentally|by (?:mistake|accident)"
    r"|(?:i|we) \w+ (?:\w+ ){0,3}(?:wrong|too (?:much|many|long|far|hard|soon)))\b"
)
_ASIDE = re.compile(
    r"by the way|this video is|i (?:once|remember|got \w+ed)\b|when i was|last time|today (?:i|we)"
    r"|my \w+ (?:always|used to)|(?:some|most|many|a lot of) people"
)
SIGN_OFFS = ("plug", "farewell")

# A sentence encoder places other wordings, and other languages, among these sets of examples.
SONG = (
    "Baby, hold me tight, I will love you all night long.",
    "Put your hands up and dance with me, feel it in your heart.",
)
TALK = (
    "Hello everybody, welcome back to the channel.",
    "Today I will show you how this is done.",
    "Today we are going to make something special.",
    "I am a professional and I have done this for years.",
    "Please like, share and subscribe.",
    "Thanks for watching, see you next time.",
    "You can find more details on our website.",
    "That looks amazing, I love it.",
    "It tastes and smells so good.",
    "This is really easy and anyone can do it.",
    "My family always did this when I was young.",
    "Okay, there we go, that's it.",
    "Let me know what you think.",
    "This is one of my favourites.",
    "It is very popular all over the world.",
    *SONG,
    "Please excuse the noise and the mess in the background.",
    "I bought this one cheaply a while ago.",
    "You can get ten percent off with my discount code.",
    "My brother and my kids always laugh at me for it.",
    "I honestly find this part so satisfying.",
    "Look at that, how beautiful is that.",
)
INSTRUCTION = (
    "Add the salt and stir it into the mixture.",
    "Cut it into small pieces.",
    "Heat the pan and cook for ten minutes.",
    "Pour the liquid into the container.",
    "Loosen the screws and take off the cover.",
    "Connect the cable and tighten the nut.",
    "Press the cloth on the wound and raise the arm.",
    "Call an ambulance.",
    "Do not touch it while it is hot.",
    "Open the menu and click the button.",
    "Type the name and save the file.",
    "Fold the corner to the middle and press it flat.",
    "Dissect the tissue and clip the vessel.",
    "Place it on top and let it rest.",
    "Wash it with water and dry it.",
    "You need two cups of it and a tool.",
)

# Hazards, checks and limits as plain remarks, with no word of warning in them.
HAZARD = (
    "A spinning blade can take a finger off.",
    "The fumes are harmful to breathe, and a spark will set them alight.",
    "It stays live and can give you a shock.",
    "It can slip and fall on you.",
    "Too much pressure makes it burst.",
    "Bacteria grow in it and make people ill.",
    "Swelling, numbness or pain means that something is wrong.",
    "The wrong dose harms the patient.",
    "A leak means that the seal has failed.",
    "That erases the data for good.",
    "The wrong type does not fit and causes damage.",
    "It only works within the stated limit.",
    "It is hot enough to scald your skin.",
    "One wrong move can injure the nerve or the artery.",
)


def chatter_kind(text: str) -> str | None:
    """A plug, a farewell, a greeting or an introduction, by the stock phrases of each."""
    text = lowered(text)
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.search(text)), None)


def opens_sign_off(text: str) -> bool:
    """Whether lower-case words start with a farewell, or with a plug after "and"."""
    plug = re.sub(r"^and (?:don't forget to |remember to |please )?", "", text)
    return bool(_PATTERNS["farewell"].match(text) or (plug != text and _PATTERNS["plug"].match(plug)))


def opens_aside(text: str) -> bool:
    """Whether lower-case words start a story or a sponsor's message."""
    return bool(_ASIDE.match(text))


def is_anecdote(text: str) -> bool:
    """Whether lower-case words tell of another occasion, or of a slip."""
    return bool(_ANECDOTE.search(text))
