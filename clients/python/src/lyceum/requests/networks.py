"""Requests for Bayesian and decision networks."""

from collections.abc import Iterable, Mapping

from lyceum.requests.fields import Options, several, spelt_options
from lyceum.sources import File, optional_source, source
from lyceum.v1 import decisions_pb2, inference_pb2, network_learning_pb2
from lyceum.v1.common_pb2 import RunOptions

States = Mapping[str, Iterable[str]] | None


def _evidence(given: Mapping[str, object] | None) -> list[inference_pb2.VariableState]:
    return [inference_pb2.VariableState(variable=variable, state=str(state))
            for variable, state in (given or {}).items()]


def _table(count: str, ignore: Iterable[str], missing: Iterable[str],
           states: States) -> network_learning_pb2.NetworkTableSettings:
    table = network_learning_pb2.NetworkTableSettings(
        count_column=count, ignored_columns=several(ignore), missing_words=several(missing))
    for column, names in (states or {}).items():
        table.states[column].names.extend(several(names))
    return table


def infer(network: File, given: Mapping[str, object] | None = None, *,
          targets: Iterable[str] = (), algorithm: str = "", options: Options = None,
          run: RunOptions | None = None) -> inference_pb2.InferRequest:
    """Works out the posteriors of a Bayesian network."""
    return inference_pb2.InferRequest(
        network=source(network), evidence=_evidence(given), targets=several(targets),
        algorithm=algorithm, options=spelt_options(options), run=run)


def decide(network: File, given: Mapping[str, object] | None = None, *,
           information: Iterable[str] = (), order: Iterable[str] = (),
           run: RunOptions | None = None) -> decisions_pb2.DecideRequest:
    """Finds the best policies of a decision network, and the value of each `information`."""
    return decisions_pb2.DecideRequest(network=source(network), evidence=_evidence(given),
                                       information=several(information), order=several(order),
                                       run=run)


def fit_network(data: File, arcs: Iterable[str] = (), *, network: File | None = None,
                hidden: Mapping[str, int] | None = None, count: str = "", estimate: str = "",
                ignore: Iterable[str] = (), missing: Iterable[str] = (), states: States = None,
                run: RunOptions | None = None) -> network_learning_pb2.FitNetworkRequest:
    """Estimates the probabilities for arcs such as "A -> B", or for those of a network."""
    return network_learning_pb2.FitNetworkRequest(
        data=source(data), arcs=several(arcs), network=optional_source(network), hidden=hidden,
        table=_table(count, ignore, missing, states),
        estimator=network_learning_pb2.NetworkEstimator(estimate=estimate), run=run)


def learn_network(data: File, *, score: str = "", max_parents: int | None = None,
                  require: Iterable[str] = (), forbid: Iterable[str] = (), count: str = "",
                  estimate: str = "", ignore: Iterable[str] = (), missing: Iterable[str] = (),
                  states: States = None,
                  run: RunOptions | None = None) -> network_learning_pb2.LearnNetworkRequest:
    """Searches for a network's arcs, and estimates its probabilities."""
    return network_learning_pb2.LearnNetworkRequest(
        data=source(data), score=score, max_parents=max_parents, required_arcs=several(require),
        forbidden_arcs=several(forbid),
        table=_table(count, ignore, missing, states),
        estimator=network_learning_pb2.NetworkEstimator(estimate=estimate), run=run)
