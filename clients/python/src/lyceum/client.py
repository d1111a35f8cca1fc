"""The common calls, by name."""

import inspect
from collections.abc import Callable, Iterator
from typing import Concatenate, ParamSpec, TypeVar, cast

from google.protobuf.message import Message

from lyceum import requests
from lyceum.applications import composer, handwriting, intrusion, weather
from lyceum.connection import Connection
from lyceum.jobs import Job
from lyceum.v1 import composer_pb2, intrusion_pb2
from lyceum.v1 import constraints_pb2
from lyceum.v1 import games_pb2, inference_pb2, jobs_pb2, learning_pb2, planning_pb2
from lyceum.v1 import handwriting_pb2, weather_pb2
from lyceum.v1 import logic_pb2, sat_pb2, search_pb2
from lyceum.v1 import tanks_pb2, terrarium_pb2
from lyceum.worlds.tanks import tanks
from lyceum.worlds.terrarium import terrarium, train_herbivore, value_map

Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply", bound=Message)


def _calling(build: Callable[Arguments, Message],
             reply: type[Reply]) -> Callable[Concatenate["Client", Arguments], Reply]:
    """A method that takes what `build` takes, and makes the call."""
    def method(self: "Client", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Reply:
        return cast(Reply, self.call(build(*args, **kwargs)))

    own = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    method.__name__, method.__doc__ = build.__name__, build.__doc__
    setattr(method, "__signature__", inspect.Signature(
        [own, *inspect.signature(build).parameters.values()], return_annotation=reply))
    return method


class Client(Connection):
    """A connection to a Lyceum server."""

    plan = _calling(requests.plan, planning_pb2.SolveResponse)
    validate = _calling(requests.validate, planning_pb2.ValidateResponse)
    move = _calling(requests.move, games_pb2.ChooseMoveResponse)
    board = _calling(requests.board, games_pb2.GameState)
    train = _calling(requests.train, learning_pb2.TrainResponse)
    classify = _calling(requests.classify, learning_pb2.ClassifyResponse)
    read_handwriting = _calling(handwriting.read_handwriting,
                                handwriting_pb2.ReadHandwritingResponse)
    teach_handwriting = _calling(handwriting.teach_handwriting, learning_pb2.TrainResponse)
    train_handwriting = _calling(handwriting.train_handwriting, learning_pb2.TrainResponse)
    train_weather = _calling(weather.train_weather, weather_pb2.WeatherModelResponse)
    update_weather = _calling(weather.update_weather, weather_pb2.WeatherModelResponse)
    forecast_weather = _calling(weather.forecast_weather, weather_pb2.ForecastWeatherResponse)
    score_weather = _calling(weather.score_weather, weather_pb2.ScoreWeatherResponse)
    infer = _calling(requests.infer, inference_pb2.InferResponse)
    prove = _calling(requests.prove, logic_pb2.ProveResponse)
    clausify = _calling(requests.clausify, logic_pb2.ClausifyResponse)
    unify = _calling(requests.unify, logic_pb2.UnifyResponse)
    sat = _calling(requests.sat, sat_pb2.SatisfyResponse)
    count_models = _calling(requests.count_models, sat_pb2.CountModelsResponse)
    entails = _calling(requests.entails, sat_pb2.CheckEntailmentResponse)
    search = _calling(requests.search, search_pb2.FindPathResponse)
    check_heuristic = _calling(requests.check_heuristic, search_pb2.CheckHeuristicResponse)
    csp = _calling(requests.csp, constraints_pb2.SolveConstraintsResponse)
    narrow = _calling(requests.narrow, constraints_pb2.NarrowDomainsResponse)
    quasigroup = _calling(requests.quasigroup, constraints_pb2.GenerateQuasigroupResponse)
    tanks = _calling(tanks, tanks_pb2.RunBattleResponse)
    compose = _calling(composer.compose, composer_pb2.ComposeResponse)
    teach_critic = _calling(composer.teach_critic, composer_pb2.TeachCriticResponse)
    judge_tunes = _calling(composer.judge_tunes, composer_pb2.JudgeTunesResponse)
    terrarium = _calling(terrarium, terrarium_pb2.RunTerrariumResponse)
    train_herbivore = _calling(train_herbivore, terrarium_pb2.TrainHerbivoreResponse)
    value_map = _calling(value_map, terrarium_pb2.MapValuesResponse)
    respond = _calling(intrusion.respond, intrusion_pb2.RankResponsesResponse)

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(self, request: Message, *, request_id: str = "", batch: str = "",
               title: str = "") -> Job:
        """Stores a request as a job. The same again under one `request_id` is the same job."""
        submission = jobs_pb2.SubmitJobRequest(request_id=request_id, batch=batch, title=title)
        submission.request.Pack(self.with_uploads(request))
        return Job(self, self.call(submission))

    def job(self, job_id: int) -> Job:
        return Job(self, self.call(jobs_pb2.GetJobRequest(id=job_id)))

    def jobs(self, batch: str = "") -> Iterator[Job]:
        """Yours, the newest first."""
        request = jobs_pb2.ListJobsRequest(batch=batch, page_size=1000)
        while True:
            page = self.call(request)
            yield from (Job(self, status) for status in page.jobs)
            request.page_token = page.next_page_token
            if not request.page_token:
                return
