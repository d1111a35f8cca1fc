#include <fmt/format.h>

#include "absl/strings/str_split.h"
#include "clients/cli/row_printer.h"
#include "clients/cli/worlds/commands.h"
#include "lyceum/v1/tanks.pb.h"

namespace lyceum::cli {
namespace {

using enum Parameter::Count;
using Cells = std::vector<std::string>;

// Its twelve columns would not fit a terminal at a RowPrinter's widths.
void PrintTable(const v1::RunBattleResponse& reply, const Session& session) {
  std::vector<Cells> rows = {{"rank", "bot", "total", "survival", "last", "bullets", "shot down",
                              "ramming", "run down", "1st", "2nd", "3rd"}};
  for (const v1::RunBattleResponse::Row& row : reply.rows()) {
    rows.push_back({std::to_string(row.rank()), row.bot()});
    for (const double points :
         {row.total(), row.survival(), row.last_survivor(), row.bullet_damage(), row.bullet_bonus(),
          row.ram_damage(), row.ram_bonus()})
      rows.back().push_back(fmt::format("{:.0f}", points));
    for (const uint32_t count : {row.firsts(), row.seconds(), row.thirds()})
      rows.back().push_back(std::to_string(count));
  }
  const bool aligns = PrintsToTerminal();
  for (size_t column = 0; aligns && column < rows[0].size(); ++column) {
    size_t width = 0;
    for (const Cells& cells : rows) width = std::max(width, cells[column].size());
    for (Cells& cells : rows) cells[column] = fmt::format("{:>{}}", cells[column], width);
  }
  for (const Cells& cells : rows)
    session.PrintLine(fmt::format("{}", fmt::join(cells, aligns ? "  " : "\t")));
}

absl::StatusOr<ExitStatus> Run(const Arguments& arguments, Session& session) {
  v1::RunBattleRequest request;
  for (const std::string& given : arguments.All("BOT")) {
    for (const absl::string_view name :
         absl::StrSplit(given, absl::ByAnyChar(", "), absl::SkipEmpty()))
      request.add_bots(Printable(std::string(name)));
  }
  LYCEUM_ASSIGN_OR_RETURN(const auto rounds, ReadNumber<uint32_t>(arguments, "--rounds"));
  LYCEUM_ASSIGN_OR_RETURN(const auto replay, ReadNumber<uint32_t>(arguments, "--replay"));
  request.set_rounds(rounds);
  request.set_replay_round(replay);
  v1::RunBattleResponse reply;
  LYCEUM_RETURN_IF_ERROR(session.Call(request, reply));
  if (reply.rounds() == 0) return session.Conclude(reply.outcome());
  PrintTable(reply, session);
  session.Remark(fmt::format("{}, {}; seed {}", Counted(reply.rounds(), "round"),
                             Counted(reply.ticks(), "tick"), reply.seed()));
  if (replay > 0) session.Remark("the frames are printed only with --json");
  return session.Conclude(reply.outcome());
}

}  // namespace

Command TanksCommand() {
  return {.name = "tanks",
          .summary = "Fight a battle of built-in tanks, and print the results",
          .example = "lyceum tanks evader rammer wanderer --rounds 100 --seed 1",
          .parameters = {{"BOT", "NAME", "From 'lyceum list tank-bot'; one of each by default",
                          kRepeated, "tank-bot"},
                         {"--rounds", "N", "10 by default"},
                         {"--replay", "ROUND", "With --json, add every frame of this round"}},
          .run = Run};
}

}  // namespace lyceum::cli
