"""The request of the intrusion adviser."""

from lyceum.sources import File, source
from lyceum.v1.common_pb2 import RunOptions
from lyceum.v1.intrusion_pb2 import RankResponsesRequest


def respond(network: File, alerts: File, *, rules: File | None = None,
            probabilities: File | None = None, costs: File | None = None, count: int = 0,
            run: RunOptions | None = None) -> RankResponsesRequest:
    """Ranks the responses to an intrusion by expected utility. It only advises."""
    return RankResponsesRequest(
        network=source(network), alerts=source(alerts), count=count, run=run,
        rules=None if rules is None else source(rules),
        probabilities=None if probabilities is None else source(probabilities),
        costs=None if costs is None else source(costs))
