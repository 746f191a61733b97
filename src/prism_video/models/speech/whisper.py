"""Whisper, decoded in 8 bits by CTranslate2."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.audio import pad_or_trim
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_ctranslate2_storage, merge_punctuations

from prism_video.models.hub import converted
from prism_video.models.networks import Blueprint, Network, has_fast_floats, load_network
from prism_video.models.runtime import LOADING, cpu_threads, quiet_transformers, release_memory, side_by_side
from prism_video.types import SAMPLE_RATE, Cue, Floats, Transcript

MIN_LOG_PROBABILITY = -1.0  # this and the next are Whisper's published marks of a failed decoding
MAX_COMPRESSION = 2.4
UNSURE_WORD = 0.25
SURE_LANGUAGE = 0.7
OWN_LANGUAGE = 0.97  # a clip this surely in another language is not held to the video's
ACCENTED_ENGLISH = 0.15
BATCH_CLIPS = 3  # decoded together in about half the time; each holds 200 MB meanwhile
LONGEST_WORD = 1.0  # seconds; alignment stretches a word over the pause before it
ENGLISH_TOKENS_PER_SECOND = 12  # above any real speech; stops a loop early
MOST_TOKENS = 220  # Whisper's own limit, which half a minute of Hindi or Thai passes
SHORTEST_HALF = 3.0  # seconds
_NOT_SPEECH = re.compile(
    r"[♪♫][^♪♫]*(?:[♪♫]+|$)|\[[^\]]*\]|\*[^*]*\*|\([^)]*(?:music|sing|applau|laugh)[^)]*\)", re.I
)
_RUNS_ON = re.compile(r"[!-\u0dff][!-~°]")  # no space between two pieces: "2" ".5", "medium" "-high"


@dataclass(frozen=True)
class _Clip:
    encoded: Floats
    audio: Floats
    languages: dict[str, float]  # how likely each is

    @property
    def seconds(self) -> float:
        return len(self.audio) / SAMPLE_RATE

    def most_tokens(self, expected: str) -> int:
        english = 16 + int(self.seconds * ENGLISH_TOKENS_PER_SECOND)
        return min(english, MOST_TOKENS) if self.language(expected) == "en" else MOST_TOKENS

    def language(self, expected: str) -> str:
        own = max(self.languages, key=self.languages.__getitem__)
        return own if self.languages[own] >= OWN_LANGUAGE else expected


class WhisperTranscriber:
    def __init__(self, folder: Path, device: str | None) -> None:
        workers = min(cpu_threads(), 2)
        self._whisper = WhisperModel(
            str(for_ctranslate2(folder)),
            device="cpu",  # its GPU build wants other CUDA libraries than PyTorch brings
            compute_type="int8",
            cpu_threads=cpu_threads() // workers,
            num_workers=workers,
        )
        # The encoder is twice as fast in 16 bits, where the hardware has them, as CTranslate2's in 8.
        self._encoder: Network = lambda spectrogram: np.array(self._whisper.encode(spectrogram))
        if not _is_ctranslate2(folder) and has_fast_floats(device):
            shape = (2, 1, self._whisper.model.n_mels, self._whisper.feature_extractor.nb_max_frames)
            first, second = np.random.default_rng(0).random(shape, np.float32)
            self._encoder = load_network(Blueprint(folder, "Sound", ((first,), (second,))), device)

    def transcribe(self, clips: Sequence[Floats], language: str | None) -> list[Transcript]:
        encoded = side_by_side(self._encode, clips)
        expected = language or common_language([clip.languages for clip in encoded], list(map(len, clips)))
        release_memory()
        batches = [encoded[start : start + BATCH_CLIPS] for start in range(0, len(clips), BATCH_CLIPS)]
        decoded = side_by_side(lambda batch: self._decode(batch, expected, beams=1), batches)
        release_memory()
        pairs = list(zip(encoded, chain.from_iterable(decoded), strict=True))
        transcripts = side_by_side(lambda pair: self._finish(*pair, expected), pairs)
        release_memory()
        return transcripts

    def _encode(self, audio: Floats) -> _Clip:
        whisper = self._whisper
        encoded = self._encoder(pad_or_trim(whisper.feature_extractor(audio)[..., :-1])[None])
        guesses = (
            whisper.model.detect_language(get_ctranslate2_storage(encoded))[0]
            if whisper.model.is_multilingual
            else [("<|en|>", 1.0)]
        )
        return _Clip(encoded, audio, {token[2:-2]: chance for token, chance in guesses})

    def _tokenizer(self, language: str) -> Tokenizer:
        return Tokenizer(
            self._whisper.hf_tokenizer, self._whisper.model.is_multilingual, "transcribe", language
        )

    def _decode(self, clips: Sequence[_Clip], expected: str, beams: int) -> list[list[int] | None]:
        """Each clip's text tokens, or None where they loop or are a guess."""
        tokenizer = self._tokenizer(expected)
        results = self._whisper.model.generate(
            get_ctranslate2_storage(np.concatenate([clip.encoded for clip in clips])),
            [
                [*self._tokenizer(clip.language(expected)).sot_sequence, tokenizer.no_timestamps]
                for clip in clips
            ],
            beam_size=beams,
            max_length=2
            * max(clip.most_tokens(expected) for clip in clips),  # it decodes at most half of this
            return_scores=True,
            # Music notes and brackets stay allowed: they are how Whisper marks what is not speech.
            suppress_tokens=[tokenizer.sot, tokenizer.sot_prev, tokenizer.transcribe, tokenizer.translate],
        )
        decoded: list[list[int] | None] = []
        for result in results:
            tokens = [token for token in result.sequences_ids[0] if token < tokenizer.eot]
            loops = repeats_itself(tokenizer.decode(tokens))
            decoded.append(None if loops or result.scores[0] < MIN_LOG_PROBABILITY else tokens)
        return decoded

    def _finish(self, clip: _Clip, tokens: list[int] | None, expected: str) -> Transcript:
        language = clip.language(expected)
        if tokens and len(tokens) >= clip.most_tokens(expected):
            return self._in_halves(clip, language)
        words = self._align(clip, tokens, language)
        unsure = words is None or sum(word.confidence < UNSURE_WORD for word in words) >= 2
        # A wider search is the second try, worth its cost only for a voice that is clearly speaking.
        if unsure and (language == "en" or clip.languages[language] >= SURE_LANGUAGE):
            tokens = self._decode([clip], expected, beams=5)[0]
            if tokens and len(tokens) < clip.most_tokens(expected):
                words = self._align(clip, tokens, language) or words
        if words is None:
            return Transcript(
                (), language if clip.languages[language] >= SURE_LANGUAGE else None, ((0.0, clip.seconds),)
            )
        return Transcript(words, language if words else None)

    def _in_halves(self, clip: _Clip, language: str) -> Transcript:
        """For a clip that holds more than Whisper can write at once."""
        if clip.seconds < 2 * SHORTEST_HALF:
            return Transcript(unclear=((0.0, clip.seconds),))
        middle = quietest_moment(clip.audio)
        halves = [self._encode(audio) for audio in np.split(clip.audio, [middle])]
        first, second = map(self._finish, halves, self._decode(halves, language, beams=1), [language] * 2)
        offset = middle / SAMPLE_RATE
        later = tuple(replace(word, start=word.start + offset, end=word.end + offset) for word in second.cues)
        return Transcript(first.cues + later, language, first.unclear + second.unclear)

    def _align(self, clip: _Clip, tokens: list[int] | None, language: str) -> tuple[Cue, ...] | None:
        if not tokens:
            return None if tokens is None else ()
        frames = int(clip.seconds * self._whisper.frames_per_second)
        encoded = get_ctranslate2_storage(clip.encoded)
        return spoken_words(
            self._whisper.find_alignment(self._tokenizer(language), [tokens], encoded, frames)[0]
        )


def quietest_moment(audio: Floats) -> int:
    """The sample at which to cut, in the middle third."""
    third, window = len(audio) // 3, SAMPLE_RATE // 5
    energy = np.cumsum(np.square(audio[third : 2 * third], dtype=np.float64))
    return third + int((energy[window:] - energy[:-window]).argmin()) + window // 2


def repeats_itself(text: str) -> bool:
    """Whisper's own test, but by letters and not by bytes, of which some scripts take three to a letter."""
    codes = {letter: code % 256 for code, letter in enumerate(dict.fromkeys(text))}
    return len(text) > MAX_COMPRESSION * len(zlib.compress(bytes(map(codes.__getitem__, text))))


def spoken_words(words: list[dict[str, Any]]) -> tuple[Cue, ...]:
    """Whisper's timed pieces as whole words, without what it marks as song or noise."""
    merge_punctuations(words, "\"'“¿([{-", "\"'.。,，!！?？:：”)]}、")
    noises = [found.span() for found in _NOT_SPEECH.finditer("".join(word["word"] for word in words))]
    cues: list[Cue] = []
    position = 0
    for word in words:
        text, end, score = word["word"], float(word["end"]), float(word["probability"])
        start, position = max(float(word["start"]), end - LONGEST_WORD), position + len(text)
        if not text.strip() or any(first < position <= last for first, last in noises):
            continue
        if cues and _RUNS_ON.match(cues[-1].text[-1] + text):
            before = cues.pop()
            text, start, score = before.text + text, before.start, min(score, before.confidence)
        cues.append(Cue(start, end, text.strip(), round(score, 3)))
    return tuple(cues)


def common_language(guesses: Sequence[dict[str, float]], weights: Sequence[int]) -> str:
    """One language for all clips. English needs no majority: with an accent it passes for another tongue."""
    shares: Counter[str] = Counter()
    for guess, weight in zip(guesses, weights, strict=True):
        shares.update({language: chance * weight / sum(weights) for language, chance in guess.items()})
    return "en" if shares["en"] >= ACCENTED_ENGLISH else shares.most_common(1)[0][0]


def _is_ctranslate2(folder: Path) -> bool:
    return (folder / "model.bin").is_file()


def for_ctranslate2(folder: Path) -> Path:
    def convert(target: Path) -> None:
        from ctranslate2.converters import TransformersConverter

        with LOADING:
            quiet_transformers()
            converter = TransformersConverter(
                str(folder), copy_files=["tokenizer.json", "preprocessor_config.json"]
            )
            converter.convert(str(target), quantization="int8")

    return folder if _is_ctranslate2(folder) else converted(folder, "ctranslate2", convert)
