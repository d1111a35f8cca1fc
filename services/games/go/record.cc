// From a state to SGF.
#include <fmt/core.h>

#include "services/games/go/go.h"

namespace lyceum::games {
namespace {

using go::kBlack;
using go::kWhite;

struct Line {
  Go::State start;
  std::vector<Go::Move> moves;
};

Line LineTo(const Go::State& state) {
  Line line{{.stones = state.stones, .to_move = state.to_move}};
  for (const Go::Step* step = state.history.get(); step != nullptr; step = step->earlier.get()) {
    line.start = {.stones = step->before, .to_move = step->move.color};
    line.moves.push_back(step->move);
  }
  std::ranges::reverse(line.moves);
  return line;
}

std::string Bracketed(const Go& game, go::Point point) {
  if (point == go::kPass) return "[]";
  return fmt::format("[{:c}{:c}]", 'a' + game.grid().ColumnOf(point),
                     'a' + game.grid().RowOf(point));
}

std::string Sgf(const Go& game, const Go::State& state, bool has_result) {
  const Go::Terms& terms = game.terms();
  const auto [start, moves] = LineTo(state);
  std::string text = fmt::format("(;GM[1]FF[4]SZ[{}]KM[{}]", terms.size, terms.komi);
  if (terms.handicap >= 2) text += fmt::format("HA[{}]", terms.handicap);
  if (has_result) text += fmt::format("RU[Chinese]RE[{}]", game.ResultText(state));
  for (const go::Color color : {kBlack, kWhite}) {
    if (!start.stones.of[color].empty()) text += color == kBlack ? "AB" : "AW";
    start.stones.of[color].ForEach([&](go::Point point) { text += Bracketed(game, point); });
  }
  if (moves.empty() && (state.to_move == kWhite || terms.handicap >= 2))
    text += fmt::format("PL[{}]", "BW"[state.to_move]);
  Go::State turn = start;
  for (const Go::Move& move : moves) {
    text += fmt::format(";{}{}", "BW"[move.color], Bracketed(game, move.point));
    turn.passes = Go::PassesAfter(turn, move);
    turn.to_move = go::Other(move.color);
  }
  if (turn.to_move != state.to_move || (turn.passes == 2 && state.passes == 0))
    text += fmt::format(";PL[{}]", "BW"[state.to_move]);
  return text + ")";
}

}  // namespace

std::string Go::PositionText(const State& state) const { return Sgf(*this, state, false); }

Record Go::RecordOf(const State& state) const {
  auto [turn, moves] = LineTo(state);
  Record record{PositionText(turn)};
  for (Move& move : moves) {
    turn.passes = PassesAfter(turn, move);
    move.resumes = turn.passes == 2 && (&move != &moves.back() || state.passes == 0);
    record.moves.push_back(MoveText(turn, move));
    turn.to_move = go::Other(move.color);
  }
  return record;
}

std::string Go::WriteRecord(const Record& record, std::optional<double> payoff) {
  auto opened = Open({record.position, {}});
  if (!opened.ok()) return "";
  auto& [game, state] = *opened;
  for (const std::string& text : record.moves) {
    const absl::StatusOr<Move> move = game.ParseMove(state, text);
    if (!move.ok()) return "";
    state = game.After(state, *move);
  }
  return Sgf(game, state, payoff.has_value());
}

}  // namespace lyceum::games
