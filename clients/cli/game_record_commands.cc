// The game commands that deal with whole games.
#include <fmt/core.h>

#include "clients/cli/game_requests.h"

namespace lyceum::cli {
namespace {

absl::StatusOr<ExitStatus> Match(const Arguments& arguments, Session& session) {
  v1::PlayMatchRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_start(), ReadPosition(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(const Arguments first, ReadSettings(arguments, "--first"));
  LYCEUM_ASSIGN_OR_RETURN(const Arguments second, ReadSettings(arguments, "--second"));
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_first(), ReadPlayer(first));
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_second(), ReadPlayer(second));
  LYCEUM_RETURN_IF_ERROR(ReadModel(first, session, [&] { return request.mutable_first_model(); }));
  LYCEUM_RETURN_IF_ERROR(
      ReadModel(second, session, [&] { return request.mutable_second_model(); }));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t games, ReadNumber<uint32_t>(arguments, "--games"));
  request.set_games(games);
  v1::PlayMatchResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.outcome() == v1::OUTCOME_UNSOLVABLE) {
    session.Remark("the game is over");
    return ExitStatus::kDefiniteNo;
  }
  if (reply.wins() + reply.draws() + reply.losses() > 0) {
    session.PrintLine(fmt::format("first: {} won, {} drawn, {} lost", reply.wins(), reply.draws(),
                                  reply.losses()));
    session.PrintLine(fmt::format("score: {:.1f}% (95% interval {:.1f}% to {:.1f}%)",
                                  100 * reply.score(), 100 * reply.score_low(),
                                  100 * reply.score_high()));
    session.PrintLine(fmt::format("mean payoff: {:.6g} and {:.6g}\nseed: {}", reply.first_payoff(),
                                  reply.second_payoff(), reply.seed()));
  }
  return session.Conclude(reply.outcome());
}

absl::StatusOr<ExitStatus> Review(const Arguments& arguments, Session& session) {
  v1::ReviewRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_game(), ReadPosition(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_record(), session.ReadSource(arguments.Get("RECORD")));
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_player(), ReadPlayer(arguments));
  LYCEUM_RETURN_IF_ERROR(ReadModel(arguments, session, [&] { return request.mutable_model(); }));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t number, ReadNumber<uint32_t>(arguments, "--number"));
  LYCEUM_ASSIGN_OR_RETURN(const double threshold, ReadNumber<double>(arguments, "--threshold"));
  request.set_number(number);
  request.set_threshold(threshold);
  v1::ReviewResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  for (const v1::ReviewResponse::Choice& choice : reply.choices()) {
    const std::string remark =
        fmt::format("\tmistake: {} gives {:.4g}", choice.best().move(), choice.best().value());
    session.PrintLine(fmt::format("{}\t{}\t{}\t{:.4g}{}", choice.ply(), choice.player(),
                                  choice.played().move(), choice.played().value(),
                                  choice.mistake() ? remark : ""));
  }
  return session.Conclude(reply.outcome());
}

absl::StatusOr<ExitStatus> Replay(const Arguments& arguments, Session& session) {
  v1::ReplayRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_game(), ReadPosition(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_record(), session.ReadSource(arguments.Get("RECORD")));
  v1::ReplayResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  for (const v1::ReplayResponse::Game& played : reply.games()) {
    session.PrintLine(arguments.Has("--rewrite")
                          ? played.record()
                          : fmt::format("{}\t{}", played.plies(), played.position()));
  }
  return session.Conclude(reply.outcome());
}

Parameters RecordParameters() {
  return GameParameters() +
         Parameters{{"RECORD", "FILE", "Games in the usual format, such as PDN",
                     Parameter::Count::kRequired},
                    {"--position", "TEXT", "Where a game starts, if its record does not say"},
                    {"--file", "FILE", "The same from a file"}};
}

}  // namespace

Command MatchCommand() {
  return {
      .name = "game match",
      .summary = "Play two configurations against each other",
      .example =
          "lyceum game match connect4 --first level=4 --second algorithm=mcts,nodes=500 "
          "--games 20 --seed 1",
      .parameters =
          PositionParameters() +
          Parameters{
              {"--first", "SETTINGS",
               "NAME=VALUE,... of algorithm, evaluator, model, level, move-time, depth, nodes",
               Parameter::Count::kRequired},
              {"--second", "SETTINGS", "The same for its opponent", Parameter::Count::kRequired},
              {"--games", "N", "An even number; 100 by default"}},
      .run = Match};
}

Command ReviewCommand() {
  return {.name = "game review",
          .summary = "Rate each move of a game, and mark the mistakes",
          .example = "echo b2 b1 a1 c3 a3 | lyceum game review tictactoe -",
          .parameters = RecordParameters() +
                        Parameters{{"--number", "N", "Which game of the file"},
                                   {"--threshold", "VALUE", "The least loss that is a mistake"}} +
                        PlayerParameters(),
          .run = Review};
}

Command ReplayCommand() {
  return {.name = "game replay",
          .summary = "Print each game's number of moves, a tab, and its last position",
          .example = "echo '1. 11-15 23-19 2. 8-11 *' | lyceum game replay checkers -",
          .parameters = RecordParameters() +
                        Parameters{{"--rewrite", "", "Print each main line as a record instead"}},
          .run = Replay};
}

}  // namespace lyceum::cli
