"""The paper's Stage 3, second half: window descriptions merged into one account, then with the narration."""

from collections.abc import Sequence
from itertools import pairwise

from prism_video.paper.narrated import is_relevant
from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.text.facts import affirmed, invents_number, negations, quantities, terms
from prism_video.text.negation import prohibits
from prism_video.text.sentences import split_sentences
from prism_video.text.stems import content_stems, share_found
from prism_video.writing.requests import ask, pack, room_in, text_request, without_echo

REPLY_TOKENS = 320
REPLY_SHARE = 6  # a reply takes at most this part of the context, so that several fit in the next request
WORDS_PER_TOKEN = 0.55  # asked for, which leaves a model room to run over
SHRINK = 0.9  # another level is tried only after one that left at most this share of the text
COVERAGE_RUNS = 4
LEAST_GROUNDED = 0.5  # the share of a reply's content words that must come from what it was given
QUOTED_WORDS = 50  # the longest sentence of narration that is quoted


def merge_tree(texts: Sequence[str], writer: Generator, prompts: Prompts) -> str:
    """Merge groups that fit the context, then groups of the results, until one text is left.

    A merge that is cut off, skips part of its group or invents is refused, and the group's own words stand.
    So nothing is lost to a poor writer: the tree ends when a level stops shrinking, and its nodes are joined.
    """
    nodes = [text.strip() for text in texts if text.strip()]
    if len(nodes) <= 1:
        return "".join(nodes)
    tokens, words = _reply_size(writer)
    blank = text_request(prompts, "merge", tokens, notes="", words=words)
    room = room_in(writer, blank)
    while True:
        groups = pack(nodes, room, writer.count_tokens)
        requests = [
            text_request(prompts, "merge", tokens, notes="\n".join(group), words=words) for group in groups
        ]
        merged = []
        for group, reply in zip(groups, ask(writer, requests), strict=True):
            source, text = _joined(group), without_echo(reply, blank)
            small = len(groups) == 1 or len(text) < len(source)
            merged.append(text if reply.complete and small and _retells(group, text, prompts) else source)
        if len(merged) == 1 or sum(map(len, merged)) > SHRINK * sum(map(len, nodes)):
            return _joined(merged)
        nodes = merged


def fuse_transcript(summary: str, transcript: str, writer: Generator, prompts: Prompts) -> str:
    """Weave the narration into the summary. Both run in time order, so long ones are fused by stretches.

    Where the writer's account is refused or ignores the narration, its relevant sentences are quoted instead.
    """
    if not transcript.strip():
        return summary
    tokens, words = _reply_size(writer)
    blank = text_request(prompts, "fuse", tokens, summary="", transcript="", words=words)
    room, count = room_in(writer, blank), writer.count_tokens
    share = min(count(summary) + 1, max(room // 2, room - count(transcript) - 1))
    shown = [" ".join(group) for group in pack([summary], share, count)] or [""]
    said = [" ".join(group) for group in pack([transcript], room - share, count)]
    parts = max(len(shown), len(said))
    pairs = [(shown[index * len(shown) // parts], said[index * len(said) // parts]) for index in range(parts)]
    requests = [text_request(prompts, "fuse", tokens, summary=a, transcript=b, words=words) for a, b in pairs]
    fused, trusted = [], True
    for (seen, heard), reply in zip(pairs, ask(writer, requests), strict=True):
        text = without_echo(reply, blank)
        if not (reply.complete and _retells([seen, heard], text, prompts)) or _unsays(heard, seen, text):
            text, trusted = _joined([seen, *_relevant(heard, summary)]), False
        fused.append(text)
    account = merge_tree(fused, writer, prompts) if trusted else _joined(fused)
    return _joined([account, *_left_out(transcript, account)])


def _reply_size(writer: Generator) -> tuple[int, int]:
    tokens = min(REPLY_TOKENS, writer.context_size // REPLY_SHARE)
    return tokens, int(tokens * WORDS_PER_TOKEN)


def _joined(texts: Sequence[str]) -> str:
    """The texts in order, with each sentence said once."""
    return " ".join(dict.fromkeys(sentence for text in texts for sentence in split_sentences(text)))


def _retells(group: Sequence[str], text: str, prompts: Prompts) -> bool:
    """Whether a text draws on each stretch of the group that has words of its own, and on little else."""
    source = "\n".join(group)
    if share_found(text, f"{source} {prompts.about}") < LEAST_GROUNDED or invents_number(source, text):
        return False
    edges = sorted({len(group) * index // COVERAGE_RUNS for index in range(COVERAGE_RUNS + 1)})
    runs = [content_stems(" ".join(group[start:end])) for start, end in pairwise(edges)]
    told = content_stems(text)
    own_words = (run.difference(*runs[:index], *runs[index + 1 :]) for index, run in enumerate(runs))
    return all(own & told for own in own_words if own)


def _unsays(narration: str, seen: str, text: str) -> bool:
    """Whether the text tells one to do what the narrator plainly forbids."""
    warnings = [sentence for sentence in split_sentences(narration) if prohibits(sentence)]
    rest = " ".join(sentence for sentence in split_sentences(narration) if sentence not in warnings)
    allowed, told = affirmed(terms(f"{seen}. {rest}")), affirmed(terms(text))
    return any(
        scope & told - allowed and scope <= told for warning in warnings for scope in negations(warning)
    )


def _left_out(narration: str, account: str) -> list[str]:
    """The narrator's sentences with a measure or a prohibition that the account lacks."""
    measured, forbidden = set(quantities(account)), frozenset().union(*negations(account))
    return [
        sentence
        for sentence in _relevant(narration, "")
        if not {quantity for quantity in quantities(sentence) if quantity.unit} <= measured
        or (prohibits(sentence) and not all(scope & forbidden for scope in negations(sentence)))
    ]


def _relevant(narration: str, summary: str) -> list[str]:
    seen = content_stems(summary)
    return [
        one
        for one in split_sentences(narration)
        if len(one.split()) <= QUOTED_WORDS and is_relevant(one, seen)
    ]
