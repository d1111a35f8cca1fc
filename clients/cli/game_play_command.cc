// A person against the engine.
#include <fmt/core.h>

#include <iostream>

#include "absl/strings/ascii.h"
#include "clients/cli/game_requests.h"
#include "services/core/options.h"

namespace lyceum::cli {
namespace {

class Table {
 public:
  Table(v1::ChooseMoveRequest request, Session& session)
      : request_(std::move(request)), session_(session) {}

  absl::StatusOr<ExitStatus> Play(const std::string& side) {
    LYCEUM_RETURN_IF_ERROR(Apply(std::nullopt));
    const std::vector<std::string_view> players(state_.players().begin(), state_.players().end());
    person_ = side.empty() ? players.front() : side;
    if (std::ranges::find(players, person_) == players.end())
      return UnknownName("side", side, players);
    LYCEUM_RETURN_IF_ERROR(Apply(std::nullopt));
    session_.PrintLine(
        fmt::format("You play {}. Type a move, 'moves', 'undo' or 'quit'.", person_));
    while (!state_.has_payoff() && !has_quit_)
      LYCEUM_RETURN_IF_ERROR(state_.to_move() == person_ ? PersonsTurn() : EnginesTurn());
    session_.PrintLine(
        has_quit_ ? "" : "\n" + state_.drawing() + "Game over: " + SpellResult(state_) + ".");
    session_.PrintLine(state_.record());
    return has_quit_ ? ExitStatus::kNoAnswer : ExitStatus::kAnswered;
  }

 private:
  // Nothing changes if the move is refused.
  absl::Status Apply(const std::optional<std::string>& move) {
    v1::DescribeRequest request;
    *request.mutable_position() = request_.position();
    request.set_viewer(person_);
    if (move) request.mutable_position()->add_moves(*move);
    v1::GameState next;
    LYCEUM_RETURN_IF_ERROR(session_.Call(request, next));
    state_ = std::move(next);
    if (move) request_.mutable_position()->add_moves(*move);
    return absl::OkStatus();
  }

  absl::Status EnginesTurn() {
    v1::ChooseMoveResponse reply;
    LYCEUM_RETURN_IF_ERROR(session_.Call(request_, reply));
    const std::string mover = state_.to_move();
    LYCEUM_RETURN_IF_ERROR(Apply(reply.move()));
    // The record is withheld while anything is hidden from the person, such as a deal.
    if (mover != "chance" || !state_.record().empty())
      session_.PrintLine(mover + ": " + reply.move());
    return absl::OkStatus();
  }

  absl::Status PersonsTurn() {
    session_.PrintLine("\n" + state_.drawing() + "Your move:");
    const int moves_before = request_.position().moves_size();
    for (std::string line; std::fflush(stdout) == 0 && std::getline(std::cin, line);) {
      const std::string typed(absl::StripAsciiWhitespace(Printable(line)));
      if (typed == "quit") break;
      if (typed == "undo" && !turns_.empty()) return Undo();
      if (typed == "moves" || typed == "help" || typed.empty()) {
        for (const v1::GameState::LegalMove& move : state_.legal_moves())
          session_.PrintLine("  " + move.move());
        continue;
      }
      absl::Status played = Apply(typed);
      if (played.ok()) turns_.push_back(moves_before);
      if (!absl::IsInvalidArgument(played)) return played;
      session_.PrintLine(typed == "undo" ? "there is nothing to undo" : MessageOf(played));
    }
    has_quit_ = true;
    return absl::OkStatus();
  }

  absl::Status Undo() {
    auto& moves = *request_.mutable_position()->mutable_moves();
    moves.erase(moves.begin() + turns_.back(), moves.end());
    turns_.pop_back();
    return Apply(std::nullopt);
  }

  v1::ChooseMoveRequest request_;  // Holds the game so far.
  Session& session_;
  v1::GameState state_;
  std::string person_;
  std::vector<int> turns_;  // How many moves there were before each of the person's.
  bool has_quit_ = false;
};

absl::StatusOr<ExitStatus> Play(const Arguments& arguments, Session& session) {
  v1::ChooseMoveRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_position(), ReadPosition(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_player(), ReadPlayer(arguments));
  LYCEUM_RETURN_IF_ERROR(ReadModel(arguments, session, [&] { return request.mutable_model(); }));
  return Table(std::move(request), session).Play(arguments.Get("--side"));
}

}  // namespace

Command PlayCommand() {
  return {.name = "game play",
          .summary = "Play against the engine",
          .example = "lyceum game play connect4 --level 5",
          .parameters = PositionParameters() +
                        Parameters{{"--side", "NAME", "Your player; the first by default"}} +
                        PlayerParameters(),
          .run = Play,
          .makes_one_call = false};
}

}  // namespace lyceum::cli
