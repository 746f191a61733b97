"""Parakeet TDT: its encoder is a network, and its small decoder runs here in NumPy."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.lib.stride_tricks import sliding_window_view
from safetensors import safe_open
from tokenizers import Tokenizer

from prism_video.models.networks import Blueprint, load_network
from prism_video.text.languages import detect_language
from prism_video.types import SAMPLE_RATE, Cue, Floats, Transcript

FFT, WINDOW, HOP, MELS, PRE_EMPHASIS = 512, 400, 160, 128, 0.97  # as its makers prepare sound
FRAME_SECONDS = 8 * HOP / SAMPLE_RATE
LAYERS_AT_ONCE = 6
WORD_START = "▁"

Token = tuple[int, int, int, float]  # its id, its first frame, its length in frames, and its probability


def is_parakeet(folder: Path) -> bool:
    config = folder / "config.json"
    return config.is_file() and json.loads(config.read_bytes()).get("model_type") == "parakeet_tdt"


class ParakeetTranscriber:
    def __init__(self, folder: Path, device: str | None) -> None:
        config = json.loads((folder / "config.json").read_bytes())["encoder_config"]
        self._encoder = []
        for first, last in pairwise(
            [*range(0, config["num_hidden_layers"], LAYERS_AT_ONCE), config["num_hidden_layers"]]
        ):
            shape = (1, 40, config["hidden_size"]) if first else (1, 320, MELS)
            noise = np.random.default_rng(0).standard_normal(shape, np.float32)
            blueprint = Blueprint(
                folder, "Conformer", ((noise[:, ::2].copy(),), (noise,)), arguments=(first, last)
            )
            self._encoder.append(load_network(blueprint, device))
        self._decoder = _Decoder(folder)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def transcribe(self, clips: Sequence[Floats], language: str | None) -> list[Transcript]:
        """It cannot be told a language, and names none, so that is read from its words."""
        heard = [self._words(self._decoder.decode(self._encode(clip))) for clip in clips]
        return [Transcript(words, detect_language(" ".join(word.text for word in words))) for words in heard]

    def _encode(self, audio: Floats) -> Floats:
        states = spectrogram(audio)[None]
        for layers in self._encoder:
            states = layers(states)
        return np.asarray(states[0])

    def _words(self, tokens: Sequence[Token]) -> tuple[Cue, ...]:
        words: list[Cue] = []
        for token, frame, length, chance in tokens:
            piece = self._tokenizer.id_to_token(token)
            start, end, text = (
                frame * FRAME_SECONDS,
                (frame + max(1, length)) * FRAME_SECONDS,
                piece.lstrip(WORD_START),
            )
            if piece.startswith("<"):
                continue
            if words and not piece.startswith(WORD_START):
                before = words.pop()
                spoken = any(map(str.isalnum, text))  # a full stop takes no time, and raises no doubt
                end, chance = (
                    (end, min(chance, before.confidence)) if spoken else (before.end, before.confidence)
                )
                start, text = before.start, before.text + text
            words.append(Cue(start, end, text, round(chance, 3)))
        return tuple(word for word in words if word.text)


def spectrogram(audio: Floats) -> Floats:
    """Frames × mel bands, each band normalised over the clip."""
    audio = np.pad(audio, (0, max(0, SAMPLE_RATE - len(audio))))
    emphasised = np.append(audio[:1], audio[1:] - PRE_EMPHASIS * audio[:-1])
    frames = sliding_window_view(np.pad(emphasised, WINDOW // 2), WINDOW)[::HOP][: len(audio) // HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(WINDOW).astype(np.float32), FFT)) ** 2
    bands = np.log(power @ _mel_filters().T + 2**-24)
    return np.asarray((bands - bands.mean(axis=0)) / (bands.std(axis=0, ddof=1) + 1e-5), np.float32)


@cache
def _mel_filters() -> Floats:
    return np.asarray(FeatureExtractor.get_mel_filters(SAMPLE_RATE, FFT, MELS), np.float32)


class _Decoder:
    """Greedy decoding of tokens with their durations (Xu et al. 2023). transformers' own needs PyTorch."""

    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        self._blank, self._durations = config["blank_token_id"], config["durations"]
        self._layers, self._most_at_once = config["num_decoder_layers"], config["max_symbols_per_step"]
        with safe_open(folder / "model.safetensors", "numpy") as file:
            names = [name for name in file.keys() if name.startswith(("decoder.", "joint."))]  # noqa: SIM118
            self._weights = {name: file.get_tensor(name).astype(np.float32, copy=False) for name in names}

    def decode(self, frames: Floats) -> list[Token]:
        tokens: list[Token] = []
        state = np.zeros((self._layers, 2, frames.shape[1]), np.float32)
        context, frame, at_once = self._advance(self._blank, state), 0, 0
        while frame < len(frames):
            logits = self._linear("joint.head.", np.maximum(frames[frame] + context, 0))
            scores, lengths = np.split(logits, [self._blank + 1])
            token, length = int(scores.argmax()), self._durations[lengths.argmax()]
            if token != self._blank:
                tokens.append((token, frame, length, float(1 / np.exp(scores - scores[token]).sum())))
                context = self._advance(token, state)
            at_once = 0 if length else at_once + 1
            if not length and (token == self._blank or at_once == self._most_at_once):
                length, at_once = 1, 0
            frame += length
        return tokens

    def _advance(self, token: int, state: Floats) -> Floats:
        """One step of the LSTM over what has been written. `state` is changed in place."""
        vector = self._weights["decoder.embedding.weight"][token]
        for layer, (hidden, cell) in enumerate(state):
            gates = self._linear("decoder.lstm.", vector, f"_ih_l{layer}") + self._linear(
                "decoder.lstm.", hidden, f"_hh_l{layer}"
            )
            enter, keep, _, leave = np.split(0.5 + 0.5 * np.tanh(gates / 2), 4)
            cell[:] = keep * cell + enter * np.tanh(np.split(gates, 4)[2])
            vector = hidden[:] = leave * np.tanh(cell)
        return self._linear("decoder.decoder_projector.", vector)

    def _linear(self, name: str, vector: Floats, suffix: str = "") -> Floats:
        return np.asarray(
            self._weights[f"{name}weight{suffix}"] @ vector + self._weights[f"{name}bias{suffix}"]
        )
