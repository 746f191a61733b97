"""Find and parse the subtitles of an input."""

import re
from pathlib import Path

import pysubs2
from av.stream import Disposition
from av.subtitles.subtitle import AssSubtitle

from prism_video.errors import InputError
from prism_video.media.container import decode, open_container, timed_packets
from prism_video.media.cues import spoken_cues
from prism_video.media.inputs import sidecars
from prism_video.media.source import Media, check_duration
from prism_video.textfile import MAX_TEXT_BYTES, read_text
from prism_video.types import Cue

TEXT_CODECS = {"subrip", "ass", "ssa", "webvtt", "mov_text", "text"}
STAMP = r"((?:\d{1,3}:)?\d{1,2}:\d{1,2})(?:[.,:](\d{1,3}))?"
# A cue's timing line, with the name or number above it.
TIMING = re.compile(
    rf"^(?:\n(?!.*->).{{1,200}}\n| *\d+ *\n)?[ \t]*{STAMP} *--?> *{STAMP}(?:[ \t].*)?$", re.MULTILINE
)
ASS_DRAWING = re.compile(r"\\p[1-9]\d*[\\}]")
ASS_BRACES = re.compile(r"\{[^{}]*\}")  # styling and comments
BROKEN_TIMING = re.compile(r"^.{0,20}\d:\d.{0,20}-->.*", re.MULTILINE)
VTT_COMMENT = re.compile(r"^\n(?:NOTE|STYLE|REGION)\b.*(?:\n(?!.*-->).+)*", re.MULTILINE)


def find_subtitles(media: Media, explicit: Path | None = None) -> list[Cue] | None:
    """The named file, else a file beside the video, else an embedded track. None if there are none."""
    if explicit is not None:
        return spoken_cues(read_events(Path(explicit)))
    if not media.has_video and not media.has_audio:
        return spoken_cues(read_events(media.path))
    for path in sidecars(media.path):
        if events := parse_events(read_text(path), path):
            return spoken_cues(events)
    events = [] if media.stills else _embedded_events(media)
    return spoken_cues(events) if events else None


def read_events(path: Path) -> list[Cue]:
    """A subtitle file's events, with their markup. There is at least one."""
    if events := parse_events(read_text(path), path):
        return events
    raise InputError(f"{path} holds no subtitles.")


def parse_events(text: str, path: Path) -> list[Cue]:
    text = text.replace("\ufeff", "").strip()
    is_ass = re.search(r"^\[(?:Script Info|Events)\]", text, re.MULTILINE)
    events = _ass_events(text, path) if is_ass else _block_events(text, path)
    check_duration(path, max((max(event.start, event.end) for event in events), default=0))
    return events


def _ass_events(text: str, path: Path) -> list[Cue]:
    try:
        return [
            Cue(event.start / 1000, event.end / 1000, ASS_BRACES.sub("", event.text))
            for event in pysubs2.SSAFile.from_string(text, "ass")
            if not event.is_comment and not ASS_DRAWING.search(event.text)
        ]
    except (pysubs2.exceptions.Pysubs2Error, ValueError, IndexError, KeyError) as error:
        raise InputError(f"{path} is not a valid ASS subtitle file: {error}.") from None


def _block_events(text: str, path: Path) -> list[Cue]:
    """SRT and WebVTT.

    pysubs2 is not used for these: it drops a number that ends a cue ("350"), takes a line with two word
    timestamps for a new cue, and reads cue names and notes as speech.
    """
    for line in BROKEN_TIMING.findall(text):
        if not TIMING.match(line):
            raise InputError(f'{path} has a time that cannot be read: "{line[:60].strip()}".')
    is_vtt = text.startswith("WEBVTT")
    header, *fields = TIMING.split(VTT_COMMENT.sub("", text) if is_vtt else text)
    if header and not fields and not is_vtt:
        raise InputError(f"{path} is not an SRT, WebVTT or ASS subtitle file.")
    cues = (fields[index : index + 5] for index in range(0, len(fields), 5))
    return [Cue(clock_seconds(*cue[:2]), clock_seconds(*cue[2:4]), cue[4].strip()) for cue in cues]


def clock_seconds(clock: str, fraction: str | None = None) -> float:
    """65.25 for "1:05" and "25"."""
    whole = sum(int(part) * 60**power for power, part in enumerate(reversed(clock.split(":"))))
    return float(f"{whole}.{fraction or 0}")


def _embedded_events(media: Media) -> list[Cue]:
    """The text track in the language of the sound, else the default one. Forced tracks omit most speech."""
    with open_container(media.path) as container:
        spoken = None if media.audio_index is None else container.streams[media.audio_index].language
        tracks = [
            stream
            for stream in container.streams.subtitles
            if stream.codec_context is not None
            and stream.codec_context.codec.canonical_name in TEXT_CODECS
            and not stream.disposition & (Disposition.forced | Disposition.comment)
            and "forced" not in stream.metadata.get("title", "").lower()
        ]
        if not tracks:
            return []
        track = min(tracks, key=lambda it: (it.language != spoken, not it.disposition & Disposition.default))
        events, size = [], 0
        for item in timed_packets(container, [track], media.origin):
            if (size := size + item.packet.size) > MAX_TEXT_BYTES:
                raise InputError(
                    f"The subtitles in {media.path} pass the limit of {MAX_TEXT_BYTES >> 20} MB."
                )
            for line in decode(track, item.packet):
                if isinstance(line, AssSubtitle):
                    text = line.ass.decode(errors="replace").split(",", 8)[-1]  # the ninth field
                    if not ASS_DRAWING.search(text):
                        events.append(Cue(item.start, item.end, text))
        return events
