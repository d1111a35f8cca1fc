"""Requests for the composer and its critic."""

from collections.abc import Iterable

from lyceum.sources import File, Model, model_source, source
from lyceum.v1.common_pb2 import RunOptions
from lyceum.v1.composer_pb2 import ComposeRequest, JudgeTunesRequest, TeachCriticRequest


def compose(*, key: str = "", metre: str = "", form: str = "", phrase_bars: int = 0,
            chords: str = "", cadence: str = "", range: str = "", max_leap: int = 0,
            tempo: int = 0, count: int = 0, candidates: int = 0, critic: Model | None = None,
            run: RunOptions | None = None) -> ComposeRequest:
    """Composes harmonised melodies. Each of the reply's `tunes` has `abc` and `midi`."""
    return ComposeRequest(
        key=key, metre=metre, form=form, phrase_bars=phrase_bars, chords=chords, cadence=cadence,
        range=range, max_leap=max_leap, tempo=tempo, count=count, candidates=candidates,
        critic=None if critic is None else model_source(critic), run=run)


def teach_critic(rated: File | None = None, stars: Iterable[int] = (), *,
                 good_tunes: File | None = None, critic: Model | None = None, name: str = "",
                 run: RunOptions | None = None) -> TeachCriticRequest:
    """Teaches a critic from tunes in ABC. `name` keeps the result.

    By default it goes on from the critic that is stored as `name`, or else from the built-in one.
    """
    return TeachCriticRequest(
        rated=None if rated is None else source(rated), stars=stars,
        good_tunes=None if good_tunes is None else source(good_tunes),
        critic=None if critic is None else model_source(critic), name=name, run=run)


def judge_tunes(tunes: File, *, critic: Model | None = None,
                run: RunOptions | None = None) -> JudgeTunesRequest:
    """Scores tunes in ABC, from 0 to 1."""
    return JudgeTunesRequest(tunes=source(tunes), run=run,
                             critic=None if critic is None else model_source(critic))
