"""Give each input a folder of its own."""

import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from prism_video.editing.rerun import has_edits
from prism_video.errors import InputError
from prism_video.files import checksum, locked, safe_name, write_durably, writing
from prism_video.guide.pictures import FRAMES
from prism_video.store.layout import MARKDOWN, OUTPUT_LOCK, PAGE, SUMMARY
from prism_video.store.reading import load_baseline, load_guide


def guide_directory(output: Path, name: str, source: Path, fingerprint: str) -> Path:
    """`output/<stem>`, or a distinct name when that is another input's or holds other files.

    The name is reserved for this input at once; the folder appears when a guide is saved.
    """
    stem = safe_name(name if source.is_dir() else name.removesuffix(source.suffix))
    source = source.resolve()
    with writing(output), locked(output / OUTPUT_LOCK):
        free: list[Path] = []
        for directory in _candidates(output, stem, fingerprint):
            if _belongs_to(directory, source, fingerprint):
                return directory
            if _is_free(directory, source):
                free.append(directory)
                if directory.name != stem:  # past the plain name, which may have been vacated since
                    break
        write_durably(claim_file(free[0]), os.fsencode(source))
        return free[0]


def claim_file(directory: Path) -> Path:
    """Holds the path of the input that `directory` is reserved for, until its guide is saved."""
    return directory.with_name(f".{directory.name}.claim")


def _candidates(output: Path, stem: str, fingerprint: str) -> Iterator[Path]:
    yield output / stem
    distinct = f"{stem}-{checksum(fingerprint.encode())[:8]}"
    yield output / distinct
    yield from (output / f"{distinct}-{number}" for number in count(2))


def _claimant(directory: Path) -> Path | None:
    claim = claim_file(directory)
    return Path(os.fsdecode(claim.read_bytes())) if claim.is_file() and claim.stat().st_size else None


def _belongs_to(directory: Path, source: Path, fingerprint: str) -> bool:
    baseline = load_baseline(directory)
    try:
        guide = load_guide(directory)
    except InputError:
        if baseline is None:
            return _claimant(directory) == source
        guide = baseline
    recorded = (directory / guide.source.path).resolve() if guide.source.path else None
    if guide.source.fingerprint == fingerprint:
        return recorded is None or recorded == source or not recorded.exists()  # it may have moved
    # The file was replaced. Edits were about the old video, so they keep their folder.
    return recorded == source and not has_edits(guide, baseline)


def _is_free(directory: Path, source: Path) -> bool:
    claimant = _claimant(directory)
    if claimant is not None and claimant.exists():
        return False
    if not os.path.lexists(directory):
        return True
    taken = any(os.path.lexists(directory / name) for name in (SUMMARY, MARKDOWN, PAGE, FRAMES))
    return directory.is_dir() and not taken and directory.resolve() != source
