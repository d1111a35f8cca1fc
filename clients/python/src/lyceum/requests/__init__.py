"""A request for each method of `Client`, to call, to stream or to submit as a job.

The messages in `lyceum.v1` have every field, and there is one for every other call.
"""

from lyceum.requests.fields import Options, limits, spelt_options as _options
from lyceum.requests.games import board, infer_hands, move, predict_throws, train_game
from lyceum.requests.learning import classify, fit_mixture, sample_mixture, train
from lyceum.requests.logic import clausify, count_models, entails, prove, sat, unify
from lyceum.requests.markov import (fit_chain, forecast_chain, infer_hmm, learn_mdp,
                                    sample_sequences, solve_mdp, train_hmm)
from lyceum.requests.networks import decide, fit_network, infer, learn_network
from lyceum.requests.planning import check, plan, validate
from lyceum.requests.problems import check_heuristic, csp, narrow, quasigroup, search
from lyceum.requests.worlds import tanks, terrarium, train_herbivore, value_map

from lyceum.applications.composer import compose, judge_tunes, teach_critic
from lyceum.applications.handwriting import read_handwriting, teach_handwriting, train_handwriting
from lyceum.applications.intrusion import respond
from lyceum.applications.weather import (forecast_weather, score_weather, train_weather,
                                         update_weather)

__all__ = ["Options", "_options", "board", "check", "check_heuristic", "classify", "clausify",
           "compose", "count_models", "csp", "decide", "entails", "fit_chain", "fit_mixture",
           "fit_network", "forecast_chain", "forecast_weather", "infer", "infer_hands", "infer_hmm",
           "judge_tunes", "learn_mdp", "learn_network", "limits", "move", "narrow", "plan",
           "predict_throws", "prove", "quasigroup", "read_handwriting", "respond", "sample_mixture",
           "sample_sequences", "sat", "score_weather", "search", "solve_mdp", "tanks",
           "teach_critic", "teach_handwriting", "terrarium", "train", "train_game",
           "train_handwriting", "train_herbivore", "train_hmm", "train_weather", "unify",
           "update_weather", "validate", "value_map"]
