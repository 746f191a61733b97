"""Sem-nCG (Akter et al. 2022): does a summary draw on the parts of its source that the reference does?"""

from collections.abc import Sequence

import numpy as np

from prism_video.protocols import TextEncoder

TOP = 3


def sem_ncg(
    summary: Sequence[str], reference: Sequence[str], source: Sequence[str], encoder: TextEncoder
) -> float | None:
    """All three are sentences. None when the source is so short that any summary would be perfect."""
    source = list(dict.fromkeys(source))
    if not summary:
        return 0.0
    if len(source) <= TOP:
        return None
    vectors = encoder.embed_texts(source)

    def ranked(sentences: Sequence[str]) -> list[int]:
        closeness = vectors @ encoder.embed_texts(sentences).mean(axis=0)
        return [int(index) for index in np.argsort(-closeness, kind="stable")]

    ideal = ranked(reference)
    gain = {sentence: len(source) - rank for rank, sentence in enumerate(ideal)}
    return sum(gain[at] for at in ranked(summary)[:TOP]) / sum(gain[at] for at in ideal[:TOP])
