"""One run: its input, settings and models, and what both methods do before they part."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from prism_video.cache import json_codec
from prism_video.domains import listed_checklist, load_domain, read_checklist
from prism_video.media import Media, find_subtitles
from prism_video.meter import Abandoned, Meter
from prism_video.models.hub import revision
from prism_video.models.registry import Models
from prism_video.prompts import Prompts
from prism_video.protocols import Generator
from prism_video.screen.reading import Screen
from prism_video.settings import Settings
from prism_video.speech.hearing import hear, recognise
from prism_video.speech.second_opinion import SecondOpinion
from prism_video.types import Progress, Transcript
from prism_video.vision.frames import Frames
from prism_video.vision.spool import Spool
from prism_video.writing.metered import Metered

LONG_INPUT = 300.0  # seconds; a longer one needs the speech model's memory for the captioner


class Run:
    def __init__(self, media: Media, settings: Settings, models: Models, progress: Progress) -> None:
        self.media, self.settings, self.models, self.meter = media, settings, models, Meter(progress)
        # The user's files are read now, so that a fault in them shows before any slow work.
        domain = load_domain(settings.domain) if settings.domain else None
        self.about = settings.about or (domain.about if domain else "")
        self.checklist = domain.checklist if domain else ()
        if (expect := settings.expect) is not None:
            self.checklist = read_checklist(expect) if isinstance(expect, Path) else listed_checklist(expect)
        self.prompts = Prompts(settings.prompts, self.about)

    @property
    def captioner(self) -> Generator:
        return Metered(self.models.captioner, self.meter.usage)

    @property
    def writer(self) -> Generator:
        return Metered(self.models.writer, self.meter.usage)

    @contextmanager
    def heard_and_seen(
        self, subtitles: Path | None, meanwhile: Callable[[Screen], object] = lambda screen: None
    ) -> Iterator[tuple[Transcript, Screen]]:
        """Speech is recognised beside Stage 1, and beside any work on pictures that need not wait for it."""
        uses_speech, abandoned = self.settings.uses_speech, self.meter.abandoned
        cues = find_subtitles(self.media, subtitles) if uses_speech else None
        with closing(Spool()) as spool:
            with ThreadPoolExecutor(1) as pool:
                hearing = pool.submit(
                    hear, cues, self._recognised if uses_speech and self.media.has_audio else None
                )
                hearing.add_done_callback(lambda done: abandoned.set() if done.exception() else None)
                try:
                    screen = Screen(self.frames(spool), self.models.screen_reader)
                    meanwhile(screen)
                    transcript = hearing.result()
                except Abandoned:
                    hearing.result()  # raises what made it give up
                    raise
                except BaseException:
                    abandoned.set()
                    raise
            yield transcript, screen

    def frames(self, spool: Spool) -> Frames:
        encoders = self.models.frame_encoder, self.models.image_text_encoder
        return Frames(self.media, self.settings, self.about, *encoders, spool, self.meter)

    def _recognised(self) -> Transcript:
        media, models, settings = self.media, self.models, self.settings

        def listen() -> Transcript:
            first, others = models.transcriber, models.other_transcribers
            return recognise(
                media, models.voice_detector, SecondOpinion(first, *others) if others else first, self.meter
            )

        with self.meter.timed("speech"):
            key = ("transcript", media.fingerprint, *map(revision, settings.speech_models))
            own = models.own & {"transcriber", "voice_detector"}
            transcript = listen() if own else models.cache.value(key, listen, json_codec(Transcript))
        if media.duration > LONG_INPUT:
            models.unload_transcribers()
        self.meter.report("speech", media.duration, media.duration)
        return transcript
