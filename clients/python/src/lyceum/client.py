"""The common calls, by name."""

import inspect
from collections.abc import Callable, Iterator
from typing import Concatenate, ParamSpec, TypeVar, cast

from google.protobuf.message import Message

from lyceum import requests
from lyceum.connection import Connection
from lyceum.jobs import Job
from lyceum.v1 import (composer_pb2, constraints_pb2, decisions_pb2, game_training_pb2, games_pb2,
                       handwriting_pb2, inference_pb2, intrusion_pb2, jobs_pb2, learning_pb2,
                       logic_pb2, mdp_pb2, mixtures_pb2, network_learning_pb2, planning_pb2,
                       prediction_pb2, sat_pb2, search_pb2, sequences_pb2, tanks_pb2, terrarium_pb2,
                       weather_pb2)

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
    check = _calling(requests.check, planning_pb2.CheckResponse)

    move = _calling(requests.move, games_pb2.ChooseMoveResponse)
    board = _calling(requests.board, games_pb2.GameState)
    train_game = _calling(requests.train_game, game_training_pb2.TrainGameResponse)
    predict_throws = _calling(requests.predict_throws, prediction_pb2.PredictThrowsResponse)
    infer_hands = _calling(requests.infer_hands, prediction_pb2.InferHandsResponse)

    train = _calling(requests.train, learning_pb2.TrainResponse)
    classify = _calling(requests.classify, learning_pb2.ClassifyResponse)
    fit_mixture = _calling(requests.fit_mixture, mixtures_pb2.FitMixtureResponse)
    sample_mixture = _calling(requests.sample_mixture, mixtures_pb2.SampleMixtureResponse)

    infer = _calling(requests.infer, inference_pb2.InferResponse)
    decide = _calling(requests.decide, decisions_pb2.DecideResponse)
    fit_network = _calling(requests.fit_network, network_learning_pb2.FitNetworkResponse)
    learn_network = _calling(requests.learn_network, network_learning_pb2.LearnNetworkResponse)

    forecast_chain = _calling(requests.forecast_chain, sequences_pb2.ForecastChainResponse)
    fit_chain = _calling(requests.fit_chain, sequences_pb2.SequenceModelResponse)
    infer_hmm = _calling(requests.infer_hmm, sequences_pb2.InferHmmResponse)
    train_hmm = _calling(requests.train_hmm, sequences_pb2.SequenceModelResponse)
    sample_sequences = _calling(requests.sample_sequences, sequences_pb2.SampleSequencesResponse)
    solve_mdp = _calling(requests.solve_mdp, mdp_pb2.SolveMdpResponse)
    learn_mdp = _calling(requests.learn_mdp, mdp_pb2.LearnMdpResponse)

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

    tanks = _calling(requests.tanks, tanks_pb2.RunBattleResponse)
    terrarium = _calling(requests.terrarium, terrarium_pb2.RunTerrariumResponse)
    train_herbivore = _calling(requests.train_herbivore, terrarium_pb2.TrainHerbivoreResponse)
    value_map = _calling(requests.value_map, terrarium_pb2.MapValuesResponse)

    read_handwriting = _calling(requests.read_handwriting, handwriting_pb2.ReadHandwritingResponse)
    teach_handwriting = _calling(requests.teach_handwriting, learning_pb2.TrainResponse)
    train_handwriting = _calling(requests.train_handwriting, learning_pb2.TrainResponse)
    train_weather = _calling(requests.train_weather, weather_pb2.WeatherModelResponse)
    update_weather = _calling(requests.update_weather, weather_pb2.WeatherModelResponse)
    forecast_weather = _calling(requests.forecast_weather, weather_pb2.ForecastWeatherResponse)
    score_weather = _calling(requests.score_weather, weather_pb2.ScoreWeatherResponse)
    compose = _calling(requests.compose, composer_pb2.ComposeResponse)
    teach_critic = _calling(requests.teach_critic, composer_pb2.TeachCriticResponse)
    judge_tunes = _calling(requests.judge_tunes, composer_pb2.JudgeTunesResponse)
    respond = _calling(requests.respond, intrusion_pb2.RankResponsesResponse)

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
        for page in self.pages(jobs_pb2.ListJobsRequest(batch=batch, page_size=1000)):
            yield from (Job(self, status) for status in page.jobs)
