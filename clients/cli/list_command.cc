#include <fmt/core.h>

#include "absl/strings/str_split.h"
#include "clients/cli/command.h"
#include "lyceum/v1/catalog.pb.h"
#include "lyceum/v1/games.pb.h"
#include "services/core/text.h"

namespace lyceum::cli {
namespace {

constexpr size_t kIndent = 22;
constexpr size_t kWidth = 80;

void PrintWrapped(const std::string& label, const std::string& text, const Session& session) {
  std::string line = fmt::format("  {:{}}", label, kIndent - 3);
  const std::vector<std::string> words = absl::StrSplit(text, ' ');
  for (const std::string& word : words) {
    if (line.size() + 1 + word.size() > kWidth) {
      session.PrintLine(std::exchange(line, std::string(kIndent - 1, ' ')));
    }
    line += " " + word;
  }
  session.PrintLine(line);
}

void PrintAlgorithm(const v1::Algorithm& algorithm, const Session& session) {
  PrintWrapped(algorithm.name(), algorithm.help(), session);
  for (const v1::Algorithm::Option& option : algorithm.options()) {
    PrintWrapped(
        "", fmt::format("--option {}={}: {}", option.name(), option.default_text(), option.help()),
        session);
  }
}

absl::StatusOr<ExitStatus> ListGames(const Arguments& /*arguments*/, Session& session) {
  v1::ListGamesRequest request;
  do {
    v1::ListGamesResponse reply;
    LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
    for (const v1::ListGamesResponse::Game& game : reply.games()) {
      PrintAlgorithm(game.rules(), session);
      for (const v1::Algorithm& evaluator : game.evaluators()) {
        PrintWrapped("", fmt::format("--evaluator {}: {}", evaluator.name(), evaluator.help()),
                     session);
      }
      if (game.levels() > 0)
        PrintWrapped("", fmt::format("--level 1 to {}", game.levels()), session);
    }
    request.set_page_token(reply.next_page_token());
  } while (!request.page_token().empty());
  return ExitStatus::kAnswered;
}

absl::StatusOr<ExitStatus> List(const Arguments& arguments, Session& session) {
  v1::ListAlgorithmsRequest request;
  request.set_kind(Printable(arguments.Get("KIND")));
  std::string kind;
  do {
    v1::ListAlgorithmsResponse reply;
    LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
    for (const v1::Algorithm& algorithm : reply.algorithms()) {
      if (arguments.Has("--names")) {
        session.PrintLine(algorithm.name());
        continue;
      }
      if (std::exchange(kind, algorithm.kind()) != algorithm.kind()) session.PrintLine(kind);
      PrintAlgorithm(algorithm, session);
    }
    request.set_page_token(reply.next_page_token());
  } while (!request.page_token().empty());
  return ExitStatus::kAnswered;
}

}  // namespace

Command ListGamesCommand() {
  return {.name = "game list",
          .summary = "List the games, with their options, evaluators and levels",
          .example = "lyceum game list",
          .needs = Command::Needs::kConnection,
          .run = ListGames};
}

Command ListCommand() {
  return {.name = "list",
          .summary = "List the algorithms, with their options and defaults",
          .example = "lyceum list planner",
          .needs = Command::Needs::kConnection,
          .parameters = {{"KIND", "NAME", "Only this kind, such as planner"},
                         {"--names", "", "Print only the names"}},
          .run = List};
}

}  // namespace lyceum::cli
