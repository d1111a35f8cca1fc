// The commands of PredictionService.
#include <fmt/core.h>

#include "clients/cli/game_requests.h"
#include "lyceum/v1/prediction.pb.h"

namespace lyceum::cli {
namespace {

// They keep a request and its reply far below the size of a message.
constexpr int kMatchesPerCall = 2000;
constexpr size_t kBytesPerCall = 500'000;

absl::StatusOr<ExitStatus> Hands(const Arguments& arguments, Session& session) {
  v1::InferHandsRequest request;
  LYCEUM_ASSIGN_OR_RETURN(*request.mutable_position(), ReadPosition(arguments, session));
  request.set_viewer(Printable(arguments.Get("--viewer")));
  v1::InferHandsResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  session.Remark(fmt::format("{} agree with what {} has seen", Counted(reply.deals(), "deal"),
                             reply.viewer()));
  session.PrintLine("player\tclaim\tby counting\tby networks");
  for (const v1::InferHandsResponse::Player& player : reply.players()) {
    const auto print = [&](const std::string& claim,
                           const v1::InferHandsResponse::Estimate& estimate) {
      session.PrintLine(fmt::format("{}\t{}\t{:.4f}\t{:.4f}", player.name(), claim,
                                    estimate.by_counting(), estimate.by_networks()));
    };
    print("must pass", player.must_pass());
    for (int number = 0; number < player.lacks_size(); ++number)
      print(fmt::format("lacks {}", number), player.lacks(number));
    for (const auto& holding : player.holds())
      print("holds " + holding.tile(), holding.probability());
  }
  return ExitStatus::kAnswered;
}

void PrintTable(const v1::PredictThrowsResponse::Match& match, const Session& session) {
  for (const v1::PredictThrowsResponse::Guess& guess : match.guesses()) {
    session.PrintLine(fmt::format("  {}\t{}\t{:.3f}\t{}/{}", guess.predictor(),
                                  guess.guess().empty() ? "-" : guess.guess(), guess.confidence(),
                                  guess.hits(), guess.guesses()));
  }
  session.PrintLine(fmt::format("  next throw\t{}\tby {}", match.next(), match.followed()));
}

absl::StatusOr<std::vector<std::string>> ReadSequences(const Arguments& arguments,
                                                       Session& session) {
  if (arguments.Has("--sequence") == arguments.Has("--sequences"))
    return BadInput("USAGE", "give either --sequence or --sequences");
  if (arguments.Has("--sequence")) return arguments.All("--sequence");
  LYCEUM_ASSIGN_OR_RETURN(std::vector<std::string> lines,
                          ReadLines(arguments.Get("--sequences"), session));
  std::erase_if(lines, [](const std::string& line) {
    const size_t first = line.find_first_not_of(" \t,;");
    return first == std::string::npos || line[first] == '#';
  });
  if (lines.empty())
    return BadInput("UNREADABLE_FILE",
                    Printable(arguments.Get("--sequences")) + " holds no throws");
  return lines;
}

absl::StatusOr<ExitStatus> Predict(const Arguments& arguments, Session& session) {
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<std::string> sequences,
                          ReadSequences(arguments, session));
  v1::PredictThrowsRequest request;
  request.set_game(Printable(arguments.Get("GAME")));
  request.set_predictor(Printable(arguments.Get("--predictor")));
  request.set_adjacent(arguments.Has("--adjacent"));
  std::array<uint64_t, 3> totals{};
  for (size_t next = 0; next < sequences.size();) {
    const size_t first = next;
    request.clear_matches();
    for (size_t bytes = 0; next < sequences.size() && bytes < kBytesPerCall &&
                           request.matches_size() < kMatchesPerCall;) {
      bytes += sequences[next].size();
      request.add_matches()->set_opponent(Printable(sequences[next++]));
    }
    v1::PredictThrowsResponse reply;
    const absl::Status status = session.Call(request, reply);
    LYCEUM_RETURN_IF_ERROR(
        first > 0 ? Within(fmt::format("after the first {} matches", first), status) : status);
    for (const v1::PredictThrowsResponse::Match& match : reply.matches()) {
      session.PrintLine(match.played());
      if (arguments.Has("--table")) PrintTable(match, session);
      totals = {totals[0] + match.wins(), totals[1] + match.draws(), totals[2] + match.losses()};
    }
    if (reply.outcome() != v1::OUTCOME_SOLVED) return session.Conclude(reply.outcome());
  }
  session.Remark(fmt::format("won {}, drew {}, lost {}", totals[0], totals[1], totals[2]));
  return ExitStatus::kAnswered;
}

}  // namespace

Command HandsCommand() {
  return {
      .name = "game hands",
      .summary = "In dominoes, print who holds what and who must pass",
      .example =
          "lyceum game hands dominoes --position '6-4 5-5 3-1 2-2 1-0 0-0/?/?/?; south: 6-6 6-3 "
          "pass 3-2'",
      .needs = Command::Needs::kConnection,
      .parameters = PositionParameters() +
                    Parameters{{"--viewer", "NAME", "Whose view; by default the player to move"}},
      .run = Hands};
}

Command PredictCommand() {
  using enum Parameter::Count;
  return {
      .name = "game predict",
      .summary = "Print the throws that would have been played against an opponent's",
      .example = "lyceum game predict rps --sequence RPSRPSRPSRPS --table",
      .parameters = {{"GAME", "NAME", "rps, pennies or grid", kRequired},
                     {"--sequences", "FILE", "An opponent's throws on each line, such as RPPS"},
                     {"--sequence", "THROWS", "One such line", kRepeated},
                     {"--predictor", "NAME", "From 'lyceum list throw-predictor'", kOptional,
                      "throw-predictor"},
                     {"--adjacent", "", "On the grid, each step goes to a cell beside the last"},
                     {"--table", "",
                      "Also print each predictor's next guess, confidence and record"}},
      .run = Predict};
}

}  // namespace lyceum::cli
