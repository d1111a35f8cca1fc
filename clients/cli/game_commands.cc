// The game commands that ask about positions.
#include <fmt/format.h>

#include <span>

#include "clients/cli/game_requests.h"

namespace lyceum::cli {
namespace {

// Keeps a request far below the size of a message.
constexpr size_t kPositionsPerCall = 5000;

template <typename Rated>
std::string SpellRating(const Rated& rated) {
  const std::string end =
      rated.has_plies_to_end() ? fmt::format(" (ends in {})", rated.plies_to_end()) : "";
  return fmt::format("{:.6g}{}\t{}", rated.value(), end,
                     fmt::join(rated.principal_variation(), ", "));
}

void PrintTree(const v1::ChooseMoveResponse& reply,
               const std::function<void(const std::string&)>& print) {
  constexpr std::array kRelations = {"", "=", ">=", "<="};
  constexpr uint32_t kMostIndent = 60;
  for (const v1::TreeNode& node : reply.tree()) {
    print(fmt::format("{:{}}{} {}", "", std::min(2 * node.depth(), kMostIndent),
                      node.depth() == 0 ? "root" : node.move(),
                      node.kind() == v1::TreeNode::KIND_PRUNED
                          ? "pruned"
                          : fmt::format("{} {:.10g}", kRelations.at(node.kind()), node.value())));
  }
}

absl::StatusOr<v1::ChooseMoveRequest> MoveRequest(const Arguments& arguments, Session& session) {
  v1::ChooseMoveRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_player(), ReadPlayer(arguments));
  LYCEUM_RETURN_IF_ERROR(ReadModel(arguments, session, [&] { return request.mutable_model(); }));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t alternatives,
                          ReadNumber<uint32_t>(arguments, "--alternatives", true));
  request.set_alternatives(alternatives);
  return request;
}

absl::StatusOr<ExitStatus> Move(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(v1::ChooseMoveRequest request, MoveRequest(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<v1::GamePosition> positions,
                          ReadPositions(arguments, session));
  ExitStatus worst = ExitStatus::kAnswered;
  for (size_t i = 0; i < positions.size(); ++i) {
    *request.mutable_position() = positions[i];
    v1::ChooseMoveResponse reply;
    const absl::Status status = session.Call(request, reply);
    LYCEUM_RETURN_IF_ERROR(positions.size() > 1
                               ? Within(fmt::format("position {} ('{}')", i + 1,
                                                    Abbreviate(positions[i].position(), 60)),
                                        status)
                               : status);
    PrintTree(reply, [&](const std::string& line) { session.Remark(line); });
    if (reply.outcome() == v1::OUTCOME_UNSOLVABLE) {
      session.Remark("the game is over");
    } else if (reply.outcome() != v1::OUTCOME_SOLVED || reply.shortened()) {
      session.Remark(fmt::format("the search was cut short after depth {}", reply.depth()));
    }
    session.PrintLine((reply.move().empty() ? "-" : reply.move()) + "\t" + reply.position());
    worst = std::max(worst,
                     reply.move().empty() ? ExitStatusOf(reply.outcome()) : ExitStatus::kAnswered);
  }
  return worst;
}

absl::StatusOr<ExitStatus> Analyze(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(v1::ChooseMoveRequest request, MoveRequest(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_position(), ReadPosition(arguments, session));
  v1::ChooseMoveResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply, [&](const Message& event) {
    const auto& draft = dynamic_cast<const v1::ChooseMoveResponse&>(event);
    session.PrintLine(
        fmt::format("depth {}\t{} nodes\t{}", draft.depth(), draft.nodes(), SpellRating(draft)));
  }));
  if (reply.move().empty()) {
    session.PrintLine(reply.outcome() == v1::OUTCOME_UNSOLVABLE ? "the game is over"
                                                                : InWords(reply.outcome()));
    return ExitStatusOf(reply.outcome());
  }
  if (reply.nodes() == 0) {
    session.PrintLine("drawn at random\t" + reply.move());
    return ExitStatus::kAnswered;
  }
  PrintTree(reply, [&](const std::string& line) { session.PrintLine(line); });
  session.PrintLine(
      fmt::format("best\t{}\t{}", reply.exact() ? "exact" : "estimate", SpellRating(reply)));
  for (const v1::RatedMove& other : reply.alternatives())
    session.PrintLine("next\t\t" + SpellRating(other));
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Show(const Arguments& arguments, Session& session) {
  v1::DescribeRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_position(), ReadPosition(arguments, session));
  v1::GameState state;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, state));
  session.PrintLine(state.drawing() + state.position());
  std::vector<std::string> moves;
  for (const v1::GameState::LegalMove& move : state.legal_moves()) moves.push_back(move.move());
  session.PrintLine(state.has_payoff()
                        ? "game over: " + SpellResult(state)
                        : fmt::format("{} to move: {}", state.to_move(), fmt::join(moves, ", ")));
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Solve(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<v1::GamePosition> positions,
                          ReadPositions(arguments, session));
  for (size_t first = 0; first < positions.size(); first += kPositionsPerCall) {
    const auto batch =
        std::span(positions).subspan(first, std::min(kPositionsPerCall, positions.size() - first));
    v1::SolveGameRequest request;
    request.mutable_positions()->Assign(batch.begin(), batch.end());
    request.set_no_book(arguments.Has("--no-book"));
    v1::SolveGameResponse reply;
    const absl::Status status = session.Call(request, reply);
    LYCEUM_RETURN_IF_ERROR(
        first > 0 ? Within(fmt::format("after the first {} positions", first), status) : status);
    for (const auto& solution : reply.solutions())
      session.PrintLine(fmt::format("{:.15g}", solution.score()));
    if (reply.outcome() == v1::OUTCOME_SOLVED) continue;
    session.Remark(fmt::format("position {}: {}",
                               first + static_cast<size_t>(reply.solutions_size()) + 1,
                               InWords(reply.outcome())));
    return ExitStatus::kNoAnswer;
  }
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> Perft(const Arguments& arguments, Session& session) {
  v1::PerftRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_position(), ReadPosition(arguments, session));
  LYCEUM_ASSIGN_OR_RETURN(const uint32_t depth, ReadNumber<uint32_t>(arguments, "--depth", true));
  request.set_depth(depth);
  v1::PerftResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.outcome() == v1::OUTCOME_SOLVED) session.PrintLine(std::to_string(reply.count()));
  return session.Conclude(reply.outcome());
}

}  // namespace

std::vector<Command> GameCommands() {
  const Parameter alternatives{"--alternatives", "N", "Also rate this many of the next best moves"};
  return {
      {.name = "game",
       .summary = "Choose moves, solve positions, play and review games, and train players",
       .example = "lyceum game move connect4 --position 4453",
       .needs = Command::Needs::kNothing},
      {.name = "game move",
       .summary = "Print a move, a tab, and the position after it",
       .example = "lyceum game move connect4 --position 4453 --level 7 --seed 1",
       .parameters =
           PositionParameters() + Parameters{PositionsFile()} + PlayerParameters() +
           Parameters{{"--alternatives", "N", "With --json, also rate this many next best moves"}},
       .run = Move},
      {.name = "game analyze",
       .summary = "Print the value and the best line at each depth",
       .example = "lyceum game analyze tree --file examples/tree/pruning.txt",
       .parameters = PositionParameters() + PlayerParameters() + Parameters{alternatives},
       .run = Analyze},
      {.name = "game show",
       .summary = "Draw a position and list its legal moves",
       .example = "lyceum game show checkers --move 11-15",
       .needs = Command::Needs::kConnection,
       .parameters = PositionParameters(),
       .run = Show},
      {.name = "game solve",
       .summary = "Print the exact score of each position",
       .example = "lyceum game solve tictactoe --position x.o/.../...",
       .parameters = PositionParameters() +
                     Parameters{PositionsFile(), {"--no-book", "", "Do not use an opening book"}},
       .run = Solve},
      {.name = "game perft",
       .summary = "Count the move sequences of a given length",
       .example = "lyceum game perft checkers --depth 7",
       .parameters = PositionParameters() +
                     Parameters{{"--depth", "N", "The length", Parameter::Count::kRequired}},
       .run = Perft},
      PlayCommand(),
      MatchCommand(),
      ReviewCommand(),
      ReplayCommand(),
      TrainGameCommand(),
      GameModelCommand(),
      UploadGameModelCommand(),
      ListGamesCommand(),
  };
}

}  // namespace lyceum::cli
