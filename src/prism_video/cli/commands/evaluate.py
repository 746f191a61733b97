"""`prism eval`: score guides against a data set's labels."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from prism_video.errors import PrismError, SettingsError, needs_extra
from prism_video.settings import Method, load_settings

if TYPE_CHECKING:
    from prism_video.evaluation.report import Report

DatasetName = Literal[
    "youcook2",
    "activitynet",
    "tvsum",
    "summe",
    "cholec80",
    "pitvis",
    "jigsaws",
    "htm-type",
    "crosstask",
    "tutorialvqa",
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Keep the scores and guides in this folder.")
]
AsJson = Annotated[
    bool, typer.Option("--json", help="Print JSON, with each video's scores, instead of a table.")
]
Limit = Annotated[int | None, typer.Option(min=1, help="Use a fixed sample of this many videos.")]
Config = Annotated[Path | None, typer.Option(help="A TOML file of settings.")]

EXPERIMENTS = {
    "score": "Score a folder of guides, or summarize a folder of videos and score that.",
    "ablate": "Compare the full pipeline, each ablation, and even and random sampling.",
    "sweep": "Vary match_threshold, change_threshold and group_size, one at a time.",
    "plot": "Run the ablations and draw quality against cost.",
}


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Score guides against a data set's labels.")
    for name, description in EXPERIMENTS.items():
        group.command(name, help=description)(experiment)
    group.command()(instructions)
    group.command()(translations)
    app.add_typer(group, name="eval")


def experiment(
    context: typer.Context,
    path: Annotated[
        Path, typer.Argument(help="Videos or subtitle files; for score, also guides or a submission file.")
    ],
    dataset: Annotated[DatasetName, typer.Option(help="The format of the labels.")],
    annotations: Annotated[
        Path | None, typer.Option(help="The labels' file or folder, if they are not in PATH.")
    ] = None,
    metric: Annotated[list[str] | None, typer.Option(help="Only this metric (repeatable), or all.")] = None,
    output: Output = None,
    as_json: AsJson = False,
    limit: Limit = None,
    part: Annotated[
        Literal["tuning", "held-out"] | None,
        typer.Option(help="Only every third video (held-out), or the rest."),
    ] = None,
    config: Config = None,
    method: Annotated[Method | None, typer.Option(help="The preset to summarize with.")] = None,
    model: Annotated[str | None, typer.Option(help="The model to summarize with.")] = None,
    base_url: Annotated[str | None, typer.Option(help="The server of --model.")] = None,
    about: Annotated[str | None, typer.Option(help="One line on what the videos show.")] = None,
    expect: Annotated[Path | None, typer.Option(help="Your own wording of the data set's phases.")] = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Compute afresh, so that seconds are true costs.")
    ] = False,
    judge: Annotated[
        str | None, typer.Option(help="A language model to judge summaries and phase coverage.")
    ] = None,
    judge_url: Annotated[str | None, typer.Option(help="The server of --judge.")] = None,
    bert_model: Annotated[str, typer.Option(help="BERTScore's model.")] = "FacebookAI/roberta-large",
    bert_layer: Annotated[int, typer.Option(min=1, help="BERTScore's layer.")] = 17,
) -> None:
    with needs_extra("prism eval", "eval"):
        from prism_video.evaluation.datasets.catalog import DATASETS, part_of
        from prism_video.evaluation.experiments import ABLATIONS, SWEEPS, Experiment
        from prism_video.evaluation.metrics.bertscore import load_token_embedder
        from prism_video.evaluation.plot import plot_quality_against_cost
        from prism_video.evaluation.results import holds_results
        from prism_video.evaluation.scorers import Scorers
    from prism_video.cli.progress import Bars
    from prism_video.files import write_atomically
    from prism_video.models.registry import Models

    command = str(context.info_name)
    if command == "plot" and output is None:
        raise SettingsError("Name a folder for the plot with -o.")
    if judge_url and not judge:
        raise SettingsError("Name the model that --judge-url serves with --judge.")
    options = {"method": method, "model": model, "base_url": base_url, "about": about, "expect": expect}
    settings = load_settings(config, cache=False if no_cache else None, **options)
    bars = Bars()
    # The measuring models stay the same whatever the runs use.
    models = Models(load_settings(model=judge, base_url=judge_url, cache=settings.cache), bars.report)
    labels = DATASETS[dataset]
    metrics = labels.choose_metrics(metric or (), judged=judge is not None)
    load_bert = partial(load_token_embedder, bert_model, bert_layer, bars.report)
    scorers = Scorers(lambda: models.text_encoder, lambda: models.writer, load_bert, labels.phases)
    references = part_of(labels.read(annotations or path), part)
    own_words = annotations is None and all(reference.narration for reference in references.values())
    trial = Experiment(labels, references, metrics, scorers, limit, bars.report, bars.start)

    with bars.display, TemporaryDirectory() as scratch:
        if (
            command == "score"
            and not (own_words or config or no_cache or any(options.values()))
            and holds_results(path)
        ):
            reports = {"results": trial.score_results(path)}
        else:
            variants = {"score": {"results": {}}, "sweep": SWEEPS}.get(command, ABLATIONS)
            reports = trial.compare(path, settings, variants, output or Path(scratch), own_words)
    if command == "plot" and output is not None:
        write_atomically(output / "quality-cost.png", plot_quality_against_cost(reports))
        bars.say(f"Drew {output / 'quality-cost.png'}")
    _show(reports, output, as_json)


def instructions(
    path: Annotated[Path, typer.Argument(help="YouCook2's key sentences (Xu et al. 2020), as CSV.")],
    output: Output = None,
    as_json: AsJson = False,
    limit: Limit = None,
    config: Config = None,
) -> None:
    """Measure how well narration is sorted into instructions and chatter."""
    with needs_extra("prism eval", "eval"):
        from prism_video.evaluation.datasets.key_sentences import read_key_sentences
        from prism_video.evaluation.experiments import sample
        from prism_video.evaluation.instructions import score_instructions
    from prism_video.models.registry import Models

    videos = sample(read_key_sentences(path), limit)
    report = score_instructions(videos, Models(load_settings(config)).reader)
    _show({"results": report}, output, as_json)


def translations(
    path: Annotated[Path, typer.Argument(help="A folder of subtitles such as NAME.en.srt and NAME.fr.srt.")],
    output: Output = None,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Measure how many of an English narration's actions its translations give too."""
    with needs_extra("prism eval", "eval"):
        from prism_video.evaluation.translations import score_translations, translation_pairs
    from prism_video.api import Summarizer

    run = Summarizer(load_settings(config)).run
    pairs = {file.name: (run(file), run(english)) for file, english in translation_pairs(path).items()}
    _show({"results": score_translations(pairs)}, output, as_json)


def _show(reports: Mapping[str, "Report"], folder: Path | None, as_json: bool) -> None:
    from prism_video.cli.progress import Bars
    from prism_video.evaluation import output

    typer.echo(output.as_json(reports) if as_json else output.as_table(reports))
    for note in dict.fromkeys(note for report in reports.values() for note in report.notes):
        Bars().say(note)
    if folder is not None:
        output.write_reports(reports, folder)
    if errors := dict.fromkeys(error for report in reports.values() for error in report.errors):
        raise PrismError(" ".join(errors))
