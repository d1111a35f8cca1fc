"""Requests for Markov chains, HMMs and MDPs."""

from collections.abc import Iterable

from lyceum.requests.fields import Options, chosen, several, spelt_options
from lyceum.sources import File, optional_source, source
from lyceum.v1 import mdp_pb2, sequences_pb2
from lyceum.v1.common_pb2 import RunOptions

_HMM_TASKS = {"smooth": "TASK_SMOOTH", "filter": "TASK_FILTER", "viterbi": "TASK_DECODE",
              "likelihood": "TASK_UNSPECIFIED"}
_SPLITS = {"": "SPLIT_UNSPECIFIED", "lines": "SPLIT_LINES", "blank": "SPLIT_BLANK_LINES",
           "none": "SPLIT_NONE"}


def _layout(columns: Iterable[str], split: str,
            header: bool | None) -> sequences_pb2.SequenceLayout:
    layout = sequences_pb2.SequenceLayout(columns=several(columns),
                                          split=chosen("the split", split, _SPLITS))
    if header is not None:
        layout.has_header = header
    return layout


def forecast_chain(model: File, steps: int | None = None, *, start: str = "",
                   run: RunOptions | None = None) -> sequences_pb2.ForecastChainRequest:
    """Says where a chain will be after some steps, or else in the long run."""
    return sequences_pb2.ForecastChainRequest(model=source(model), steps=steps, start=start,
                                              run=run)


def fit_chain(observations: File, *, pseudocount: float = 0, columns: Iterable[str] = (),
              split: str = "", header: bool | None = None,
              run: RunOptions | None = None) -> sequences_pb2.FitChainRequest:
    """Fits a chain to sequences of its states."""
    return sequences_pb2.FitChainRequest(observations=source(observations), pseudocount=pseudocount,
                                         layout=_layout(columns, split, header), run=run)


def infer_hmm(model: File, observations: File, task: str = "smooth", *,
              columns: Iterable[str] = (), split: str = "", header: bool | None = None,
              run: RunOptions | None = None) -> sequences_pb2.InferHmmRequest:
    """Finds the hidden states. The task is "smooth", "filter", "viterbi" or "likelihood"."""
    return sequences_pb2.InferHmmRequest(
        task=chosen("the task", task, _HMM_TASKS), model=source(model),
        observations=source(observations), layout=_layout(columns, split, header), run=run)


def train_hmm(observations: File, states: int = 0, *, gaussian: bool = False,
              model: File | None = None, iterations: int = 0, columns: Iterable[str] = (),
              split: str = "", header: bool | None = None,
              run: RunOptions | None = None) -> sequences_pb2.TrainHmmRequest:
    """Fits an HMM by Baum-Welch, with so many states or starting from a model."""
    return sequences_pb2.TrainHmmRequest(
        observations=source(observations), layout=_layout(columns, split, header), states=states,
        gaussian=gaussian, model=optional_source(model), iterations=iterations, run=run)


def sample_sequences(model: File, steps: int = 0, *, sequences: int = 0,
                     run: RunOptions | None = None) -> sequences_pb2.SampleSequencesRequest:
    """Draws sequences from a chain or an HMM."""
    return sequences_pb2.SampleSequencesRequest(model=source(model), steps=steps,
                                                sequences=sequences, run=run)


def solve_mdp(model: File, *, solver: str = "", discount: float | None = None,
              options: Options = None, run: RunOptions | None = None) -> mdp_pb2.SolveMdpRequest:
    """Finds the optimal values and policy of an MDP."""
    return mdp_pb2.SolveMdpRequest(model=source(model), solver=solver, discount=discount,
                                   options=spelt_options(options), run=run)


def learn_mdp(model: File, *, learner: str = "", episodes: int = 0, discount: float | None = None,
              options: Options = None, run: RunOptions | None = None) -> mdp_pb2.LearnMdpRequest:
    """Learns a policy by acting in a simulation of an MDP."""
    return mdp_pb2.LearnMdpRequest(model=source(model), learner=learner, episodes=episodes,
                                   discount=discount, options=spelt_options(options), run=run)
