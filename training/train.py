"""Rebuild the reader's weights: python -m training.train CAPTIONS_FOLDER"""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from itertools import filterfalse
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from prism_video.models.hub import model_folder
from prism_video.models.reader.pieces import WINDOW, Vocabulary
from prism_video.models.reader.tagger import ENCODER, WEIGHTS
from prism_video.models.runtime import choose_runtime, quiet_transformers
from prism_video.tags import Role, Tag
from prism_video.types import Floats
from training.adapter import Trainee
from training.augment import Augmenter, bare
from training.corpus import HERE, UNKNOWN, Text, read_captions, read_scripts

EPOCHS, RATE, SECOND_RATE = 4, 1.2e-3, 6e-4
BATCH_PIECES = 8 * WINDOW
VALIDATION_EVERY = 16  # one text in this many is only scored
# Rare tags, and those that the rest depends on, count for more.
TAG_WEIGHTS = {Tag.ENDS: 4.0, Tag.FILLER: 1.5, Tag.VERB: 2.0, Tag.INFLECTED: 3.0, Tag.SLIP: 3.0}
TAG_WEIGHTS |= {Tag.NEW_STEP: 0.6, Tag.MAIN: 0.3, Tag.DEPENDS: 1.0}
TAG_WEIGHTS |= {Tag.GARBLED: 3.0, Tag.SECRET: 6.0}
POSITIVE_WEIGHTS = {Tag.DEPENDS: 3.0}  # to part two sentences wrongly is worse than to join them

Window = tuple[list[list[int]], Floats]  # each word's pieces, and its tags


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "captions", type=Path, help="the folder of the captions that caption_labels.txt names"
    )
    parser.add_argument("--encoder", default=ENCODER)
    parser.add_argument("--from", dest="earlier", type=Path, help="weights that stand in for the first round")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()

    torch.manual_seed(0)
    quiet_transformers()
    captions, scripts = read_captions(options.captions), read_scripts(sorted(HERE.glob("scripts/*.txt")))
    rare = read_scripts(sorted((HERE / "scripts/rare").glob("*.txt")))
    validation = list(filter(_is_set_apart, captions + scripts))
    captions, scripts = (list(filterfalse(_is_set_apart, texts)) for texts in (captions, scripts))
    common = captions + scripts
    folder, dtype = model_folder(options.encoder), choose_runtime("cpu").dtype
    trainer = Trainer(Trainee(folder, dtype), Vocabulary(folder), dtype)
    if options.earlier:
        trainer.network.load_state_dict(load_file(options.earlier), strict=False)
    else:
        trainer.start_from_shares(common)
        trainer.fit([common] * EPOCHS, validation, RATE)
    # Rare ways of speaking come last, amid the real speech and a third of the rest so that none is forgotten.
    trainer.fit([rare + captions + scripts[part::3] for part in range(3)], validation, SECOND_RATE)
    trainer.network.save(options.output, options.encoder)


def _is_set_apart(text: Text) -> bool:
    return random.Random(text.name).randrange(VALIDATION_EVERY) == 0


class Trainer:
    def __init__(self, network: Trainee, vocabulary: Vocabulary, dtype: torch.dtype) -> None:
        self.network, self._vocabulary, self._dtype = network, vocabulary, dtype
        self._random = random.Random(0)

    def start_from_shares(self, texts: Sequence[Text]) -> None:
        self.network.head.bias.data = _prior(np.concatenate([text.tags for text in texts]))
        self.network.head.weight.data *= 0.1

    def fit(self, epochs: Sequence[Sequence[Text]], validation: Sequence[Text], rate: float) -> None:
        augment = Augmenter(epochs[0], seed=self._random.randrange(1000))
        rounds = [self._batches([augment(text) for text in texts]) for texts in epochs]
        trained = [weight for weight in self.network.parameters() if weight.requires_grad]
        optimizer = torch.optim.AdamW(trained, rate, weight_decay=0.05, fused=True)
        total, started = sum(map(len, rounds)), time.monotonic()
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda done: min((done + 1) / (0.05 * total), (total - done) / (0.95 * total))
        )
        print(f"{total} steps", flush=True)
        for number, batches in enumerate(rounds, 1):
            self.network.train()
            for batch in batches:
                _loss(*self._predict(batch)).backward()
                torch.nn.utils.clip_grad_norm_(trained, 1.0)
                optimizer.step()
                schedule.step()
                optimizer.zero_grad()
            scores = self.score([bare(text) for text in validation])
            print(f"Epoch {number}, {time.monotonic() - started:.0f} s: {scores}", flush=True)

    def score(self, texts: Sequence[Text]) -> str:
        """F1 of each role and tag, word by word."""
        self.network.eval()
        with torch.no_grad():
            logits, true = map(torch.cat, zip(*map(self._predict, self._batches(texts)), strict=True))
        roles = functional.one_hot(logits[:, : len(Role)].argmax(1), len(Role)).bool()
        called = torch.cat([roles, logits[:, len(Role) :] > 0], 1) & (true != UNKNOWN)
        f1 = 2 * (called & (true == 1)).sum(0) / (called.sum(0) + (true == 1).sum(0)).clamp(min=1)
        return ", ".join(f"{column.name.lower()} {100 * f1[column]:.0f}" for column in (*Role, *Tag))

    def _batches(self, texts: Sequence[Text]) -> list[list[Window]]:
        """Windows of like length share a batch, so that little of it is padding."""
        windows = [window for text in texts for window in self._windows(text)]
        self._random.shuffle(windows)
        batches: list[list[Window]] = [[]]
        for window in sorted(windows, key=lambda window: _length(window) // 8):
            if (len(batches[-1]) + 1) * _length(window) > BATCH_PIECES:
                batches.append([])
            batches[-1].append(window)
        self._random.shuffle(batches)
        return batches

    def _windows(self, text: Text) -> Iterator[Window]:
        pieces = self._vocabulary.split(text.words)
        long = sum(map(len, pieces)) > WINDOW
        first, room = 0, self._random.randint(WINDOW // 4, WINDOW) if long else WINDOW
        for at, word in enumerate(pieces):
            if len(word) > room and at > first:
                yield pieces[first:at], text.tags[first:at]
                first, room = at, WINDOW
            room -= len(word)
        yield pieces[first:], text.tags[first:]

    def _predict(self, batch: Sequence[Window]) -> tuple[Tensor, Tensor]:
        """Each word's logits, which are the mean of its pieces', and its true tags."""
        inputs = self._vocabulary.embed([[piece for word in words for piece in word] for words, _ in batch])
        with torch.autocast("cpu", self._dtype, enabled=self._dtype != torch.float32):
            logits = self.network(*map(torch.from_numpy, inputs))
        pieces = torch.cat([row[1 : 1 + _length(window)] for row, window in zip(logits, batch, strict=True)])
        lengths = torch.tensor([len(word) for words, _ in batch for word in words])
        true = torch.from_numpy(np.concatenate([tags for _, tags in batch]))
        return torch.segment_reduce(pieces, "mean", lengths=lengths), true


def _length(window: Window) -> int:
    return sum(map(len, window[0]))


def _prior(tags: Floats) -> Tensor:
    """Logits that give each column its usual share, so that the first steps need not learn those."""
    shares = torch.from_numpy(np.ma.masked_equal(tags, UNKNOWN).mean(axis=0).filled()).float()
    return torch.cat([shares[: len(Role)].log(), shares[len(Role) :].logit(1e-4)])


def _loss(logits: Tensor, true: Tensor) -> Tensor:
    roles = len(Role)
    words = true[:, 0] != UNKNOWN
    loss = functional.cross_entropy(logits[words, :roles], true[words, :roles], reduction="sum")
    weights = (true[:, roles:] != UNKNOWN) * torch.tensor([TAG_WEIGHTS.get(tag, 1.0) for tag in Tag])
    loss += functional.binary_cross_entropy_with_logits(
        logits[:, roles:],
        true[:, roles:].clamp(min=0),
        weights,
        reduction="sum",
        pos_weight=torch.tensor([POSITIVE_WEIGHTS.get(tag, 1.0) for tag in Tag]),
    )
    return loss / words.sum()


if __name__ == "__main__":
    main()
