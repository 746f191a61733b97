"""The one video that an assistant is writing about, kept open between its calls."""

from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from prism_video.api import Summarizer, save_result
from prism_video.errors import InputError
from prism_video.guide import Guide
from prism_video.methods.grounded import Gathered, commission_for, gathering, guide_from
from prism_video.methods.run import Run
from prism_video.models.tokens import text_tokens
from prism_video.store import guide_directory
from prism_video.types import Progress, Request
from prism_video.writing.commission import Commission, Written
from prism_video.writing.shapes import Draft, Review


class _Assistant:
    """Assistants have large contexts, but their clients cut a tool's result at about 25,000 tokens."""

    context_size = 24_000

    def count_tokens(self, text: str) -> int:
        return text_tokens(text)


@dataclass(frozen=True)
class _Open:
    path: Path
    directory: Path
    run: Run
    gathered: Gathered
    commission: Commission


class Desk:
    def __init__(self, summarizer: Summarizer, output: Path) -> None:
        self._summarizer, self._output = summarizer, output
        self._closing = ExitStack()
        self._open: _Open | None = None

    def summarize(
        self, path: Path, subtitles: Path | None, about: str, progress: Progress
    ) -> tuple[Path, Guide, int]:
        """The guide's folder, the reader's guide, and how many parts its evidence has."""
        self.close()
        run = self._summarizer.prepare(path, about, None, progress)
        directory = guide_directory(self._output, run.media.name, run.media.path, run.media.fingerprint)
        gathered = self._closing.enter_context(gathering(run, subtitles))
        self._open = _Open(
            path, directory, run, gathered, commission_for(run, gathered, _Assistant(), sees=True)
        )
        return directory, self._save(self._open, gathered.read), len(self._open.commission.briefs)

    def evidence(self, directory: Path, part: int) -> Request:
        return self._current(directory, part).commission.draft_request(part - 1)

    def submit_plan(self, directory: Path, part: int, draft: Draft) -> Request:
        """The request for its review."""
        current = self._current(directory, part)
        current.commission.take_draft(part - 1, draft)
        return current.commission.review_request(part - 1)

    def submit_review(self, directory: Path, part: int, review: Review) -> Guide:
        current = self._current(directory, part)
        if part - 1 not in current.commission.drafts:
            raise InputError(f"Part {part} has no plan to review; call submit_plan first.")
        if not current.commission.take_review(part - 1, review):
            raise InputError("The review misjudges one of the last three claims, so it was not used.")
        return self._save(current, replace(current.commission.result(), unwritten=()))

    def close(self) -> None:
        self._open = None
        self._closing.close()

    def _current(self, directory: Path, part: int) -> _Open:
        if self._open is None or self._open.directory.resolve() != directory:
            raise InputError(f"{directory} is not the guide that was made last; call summarize on its video.")
        if not 1 <= part <= (parts := len(self._open.commission.briefs)):
            raise InputError(f"There is no part {part}; this evidence has {parts}.")
        return self._open

    def _save(self, current: _Open, written: Written) -> Guide:
        return save_result(
            guide_from(current.run, current.gathered, written), current.path, current.directory
        )
