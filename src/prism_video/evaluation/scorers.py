"""Every metric by its name, and those that need a tool which is slow to load: Java or a model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from prism_video.evaluation import columns
from prism_video.evaluation.columns import Case, Columns
from prism_video.evaluation.estimates import Column, Value
from prism_video.evaluation.metrics import bertscore, coco, words
from prism_video.evaluation.metrics.judge import Judge
from prism_video.evaluation.metrics.sem_ncg import sem_ncg
from prism_video.evaluation.metrics.timed import soda_c, timed_caption_score
from prism_video.guide import Step
from prism_video.protocols import Generator, TextEncoder
from prism_video.types import Cue


@dataclass
class Scorers:
    """Loads each tool on first use, and keeps it for the next run."""

    load_encoder: Callable[[], TextEncoder]
    load_judge: Callable[[], Generator]
    load_token_embedder: Callable[[], bertscore.TokenEmbedder]
    phase_names: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)
    _meteor: coco.Meteor15 = field(default_factory=coco.Meteor15)
    _tokenized: dict[str, str] = field(default_factory=dict)

    def columns(self, metric: str, cases: Sequence[Case]) -> Columns:
        scorers: dict[str, Callable[[Sequence[Case]], Columns]] = {
            "spans": columns.spans,
            "segments": columns.segments,
            "kept": columns.kept,
            "checklist": columns.checklist,
            "words": columns.words,
            "phases": partial(columns.phases, names=self.phase_names, notes=self.notes),
            "ranks": columns.ranks,
            "annotators": columns.annotators,
            "cost": columns.cost,
            "soda": self._soda,
            "timed": self._timed,
            "bertscore": self._bertscore,
            "sem-ncg": self._sem_ncg,
            "judge": self._judge,
            "coverage": self._coverage,
        }
        return scorers[metric](cases)

    def _soda(self, cases: Sequence[Case]) -> Columns:
        videos = self._captions(cases)
        return {
            "soda_c": Column([soda_c(ours, true, self._meteor.each) for ours, true in videos]),
            # SODA's own script, and so published figures, give METEOR the prediction as its reference.
            "soda_c_swapped": Column([soda_c(true, ours, self._meteor.each) for ours, true in videos]),
        }

    def _timed(self, cases: Sequence[Case]) -> Columns:
        videos = self._captions(cases)
        scorers = {"meteor_1.5": self._meteor.pooled, "cider": coco.cider}
        return {
            name: Column([timed_caption_score(*video, scorer) for video in videos])
            for name, scorer in scorers.items()
        }

    def _captions(self, cases: Sequence[Case]) -> list[tuple[list[Cue], list[Cue]]]:
        """Predicted and true steps, tokenized."""
        texts = {step.text for case in cases for step in case.guide.steps}
        texts |= {step.text for case in cases for step in case.reference.steps}
        if new := sorted(texts - self._tokenized.keys()):
            self._tokenized.update(zip(new, coco.tokenize(new), strict=True))

        def tokenized(steps: Sequence[Step | Cue]) -> list[Cue]:
            return [Cue(step.start, step.end, self._tokenized[step.text]) for step in steps]

        return [(tokenized(case.guide.steps), tokenized(case.reference.steps)) for case in cases]

    @cached_property
    def _embed_tokens(self) -> bertscore.TokenEmbedder:
        return self.load_token_embedder()

    def _bertscore(self, cases: Sequence[Case]) -> Columns:
        score = partial(bertscore.bertscore, embed=self._embed_tokens)
        own: list[Value] = []
        control: list[Value] = []
        for case, other in zip(cases, [*cases[1:], cases[0]], strict=True):
            own.append(score(case.account, case.reference.text))
            control.append(None if other is case else score(case.account, other.reference.text))
        return {"bertscore": Column(own), "bertscore_wrong_video": Column(control, is_quality=False)}

    def _sem_ncg(self, cases: Sequence[Case]) -> Columns:
        values = [
            sem_ncg(
                words.sentences(case.account),
                words.sentences(case.reference.text),
                [label.text for label in case.guide.labels],
                self.load_encoder(),
            )
            for case in cases
        ]
        return {"sem_ncg": Column(values)}

    def _judge(self, cases: Sequence[Case]) -> Columns:
        def ask(judge: Judge, case: Case) -> float | None:
            return judge.rate(case.account, case.reference.text)

        return {"judge": self._judged(cases, ask)}

    def _coverage(self, cases: Sequence[Case]) -> Columns:
        def ask(judge: Judge, case: Case) -> float | None:
            return judge.coverage(case.account, [step.text for step in case.reference.steps])

        return {"phase_coverage": self._judged(cases, ask)}

    def _judged(self, cases: Sequence[Case], ask: Callable[[Judge, Case], float | None]) -> Column:
        judge = Judge(self.load_judge())
        values = [ask(judge, case) if case.account.strip() else 0.0 for case in cases]
        if judge.problem:
            self.notes.append(
                f"The judge gave no score for {values.count(None)} of {len(cases)} videos. {judge.problem}"
            )
        return Column(values)
