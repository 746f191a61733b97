"""`prism summarize`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from prism_video.settings import Ablation, Detail, Method, Settings, load_settings

if TYPE_CHECKING:
    from prism_video.batch import Outcome
    from prism_video.cli.progress import Bars


def register(app: typer.Typer) -> None:
    app.command()(summarize)


def _model(text: str, metavar: str = "NAME") -> Any:
    return typer.Option(help=text, rich_help_panel="Models", metavar=metavar)


def _tuning(text: str) -> Any:
    return typer.Option(help=text, rich_help_panel="Tuning (see docs/settings.md)")


def summarize(
    context: typer.Context,
    inputs: Annotated[
        list[str], typer.Argument(metavar="INPUT...", help="Videos, audio, subtitle files, folders or URLs.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="Each guide goes in DIR/<input stem>/.")
    ] = Path("guides"),
    json: Annotated[
        bool, typer.Option("--json", help="Also print each result to stdout, one line each.")
    ] = False,
    about: Annotated[str | None, typer.Option(help="One line on what the videos show.")] = None,
    subtitles: Annotated[
        Path | None,
        typer.Option(help="Else a file beside the video, an embedded track, or speech recognition."),
    ] = None,
    expect: Annotated[Path | None, typer.Option(help="A checklist of steps or phases, one a line.")] = None,
    domain: Annotated[str | None, typer.Option(help="A domain preset, by name or file.")] = None,
    detail: Annotated[
        Detail | None, typer.Option(help="brief leaves out tips; full adds explanations. Default: normal.")
    ] = None,
    keep_secrets: Annotated[
        bool | None, typer.Option("--keep-secrets", help="Leave passwords and keys in words and pictures.")
    ] = None,
    language: Annotated[
        str | None, typer.Option(help="Write the guide in this language. Needs a writer.")
    ] = None,
    method: Annotated[Method | None, typer.Option(help="Default: grounded.")] = None,
    ablate: Annotated[Ablation | None, typer.Option(help="Leave out a part of the method.")] = None,
    config: Annotated[Path | None, typer.Option(help="Settings in a TOML file; options override it.")] = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Neither read nor store results of model calls.")
    ] = False,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Spread the inputs over a Ray cluster; 'local' starts one."),
    ] = None,
    frame_rate: Annotated[
        float | None, typer.Option(help="Frames a second, for a folder of numbered frames.")
    ] = None,
    model: Annotated[
        str | None, _model("A model that sees, and writes the guide unless --writer is named.")
    ] = None,
    writer: Annotated[str | None, _model("A model that writes the guide, and sees no pictures.")] = None,
    base_url: Annotated[
        str | None, _model("An OpenAI-compatible server that runs them.", metavar="URL")
    ] = None,
    context_size: Annotated[
        int | None, _model("The server's context, where it does not say.", metavar="TOKENS")
    ] = None,
    concurrency: Annotated[int | None, _model("Requests to the server at once.", metavar="N")] = None,
    speech_model: Annotated[str | None, _model("Parakeet TDT or a Whisper model.")] = None,
    second_speech_model: Annotated[
        str | None, _model("A Whisper model, for what Parakeet is unsure of.")
    ] = None,
    multilingual_speech_model: Annotated[
        str | None, _model("And one for the languages that it lacks.")
    ] = None,
    frame_encoder: Annotated[str | None, _model("A timm model, for Stage 1.")] = None,
    image_text_encoder: Annotated[str | None, _model("SigLIP, CLIP, BLIP or an open_clip model.")] = None,
    text_encoder: Annotated[str | None, _model("A sentence encoder.")] = None,
    prompts: Annotated[Path | None, _model("A folder of prompts that replace ours.", metavar="DIR")] = None,
    device: Annotated[str | None, _model("cpu, cuda, cuda:N or mps. Default: the fastest present.")] = None,
    fps: Annotated[float | None, _tuning("Frames sampled a second.")] = None,
    penalty: Annotated[float | None, _tuning("Higher gives fewer segments.")] = None,
    change_threshold: Annotated[float | None, _tuning("Higher gives fewer candidate frames.")] = None,
    spread_threshold: Annotated[
        float | None, _tuning("The paper's δ: a group more varied keeps two frames.")
    ] = None,
    group_size: Annotated[int | None, _tuning("Candidates in a group of adaptive sampling.")] = None,
    match_threshold: Annotated[float | None, _tuning("The score at which a label anchors a frame.")] = None,
    window_size: Annotated[int | None, _tuning("Frames in a window.")] = None,
) -> None:
    """Write a guide for each input."""
    options = {name: value for name, value in context.params.items() if name in Settings.model_fields}
    settings = load_settings(config, **options, cache=False if no_cache else None)

    from prism_video.batch import run_batch
    from prism_video.cli.progress import Bars

    bars = Bars()
    outcomes = run_batch(
        inputs, output, settings, subtitles=subtitles, ray=ray, progress=bars.report, started=bars.start
    )
    made, failures = 0, []
    try:
        with bars.display:
            for outcome in outcomes:
                _announce(bars, outcome)
                if outcome.guide is None:
                    failures.append(outcome)
                    continue
                made += 1
                if json:
                    typer.echo(outcome.guide.model_dump_json().encode())
    finally:
        if made + len(failures) > 1:
            bars.say(f"{made} of {made + len(failures)} inputs gave a guide.")
            width = max((len(failure.input) for failure in failures), default=0)
            for failure in failures:
                bars.say(f"  failed  {failure.input:<{width}}  {failure.error}")
    if failures:
        raise typer.Exit(1)


def _announce(bars: "Bars", outcome: "Outcome") -> None:
    if outcome.guide is None or outcome.directory is None:
        bars.say(f"prism: {outcome.error}")
        return
    for warning in outcome.guide.warnings:
        bars.say(f"  Note: {warning}")
    count = len(outcome.guide.steps)
    bars.say(f"  {count} step{'s' * (count != 1)}: {outcome.directory / 'index.html'}")
