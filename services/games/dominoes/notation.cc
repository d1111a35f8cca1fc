// Moves, and the table.
#include <fmt/core.h>

#include "absl/strings/ascii.h"
#include "services/games/dominoes/dominoes.h"

namespace lyceum::games {
namespace {

using dominoes::Hand;
using dominoes::kSeatNames;
using dominoes::Only;
using dominoes::Turn;

std::string WhyNot(const Dominoes::State& state, const Turn& move) {
  const Hand& hand = state.hand;
  const Dominoes::Phase phase = Dominoes::PhaseOf(state);
  if (phase == Dominoes::Phase::kScored) return "the hand is over, and the next move is 'deal'";
  if (!Dominoes::IsTurn(phase))
    return "the next move names a tile that the next player with a '?' could hold";
  const char* name = kSeatNames[hand.mover];
  if (state.leader == Dominoes::kHolderOfDoubleSix) return "the double six opens the first hand";
  if (move.is_pass()) return fmt::format("{} has a tile that fits, and must play", name);
  if ((hand.played & Only(move.tile)) != 0) return "it has been played";
  if ((hand.Fitting() & Only(move.tile)) == 0)
    return fmt::format("it fits neither end; they are {} and {}", hand.open.first,
                       hand.open.second);
  return fmt::format("{} {} hold it", name,
                     phase == Dominoes::Phase::kPlay ? "does not" : "cannot");
}

// From left to right. A cell's name is who played the tile, and its count says when.
std::vector<Cell> LineOfPlay(const Dominoes::State& state) {
  std::vector<Cell> line;
  state.history.Replay(state.leader, [&](const Hand& table, const Turn& turn) {
    if (turn.is_pass()) return;
    const bool goes_right = line.empty() || table.open.second == turn.ends.first;
    const Cell cell{kSeatNames[table.mover], TextOf(goes_right ? turn.ends : turn.ends.Reversed()),
                    static_cast<int>(line.size()) + 1};
    line.insert(goes_right ? line.end() : line.begin(), cell);
  });
  return line;
}

std::string Spell(const std::string& title, const std::vector<Cell>& cells) {
  std::string text = fmt::format("{:6}", title);
  for (const Cell& cell : cells) text += fmt::format(" [{}]", cell.piece);
  return std::string(absl::StripTrailingAsciiWhitespace(text)) + "\n";
}

}  // namespace

std::string Dominoes::MoveText(const State& state, const Move& move) {
  if (!move.is_pass()) return TextOf(move.ends);
  return PhaseOf(state) == Phase::kScored ? "deal" : "pass";
}

absl::StatusOr<Dominoes::Move> Dominoes::ParseMove(const State& state,
                                                   std::string_view text) const {
  const std::optional<dominoes::Ends> ends = dominoes::ParseEnds(text);
  if (!ends && absl::AsciiStrToLower(std::string(text)) != MoveText(state, dominoes::kPass)) {
    return IllegalMove(PhaseOf(state) == Phase::kScored ? WhyNot(state, dominoes::kPass)
                                                        : "a move is a tile like 6-4, or 'pass'");
  }
  const Move move = ends ? Turn::Of(*ends) : dominoes::kPass;
  Moves moves;
  LegalMoves(state, moves);
  if (std::ranges::find(moves, move) != moves.end()) return move;
  // A tile that fits one way only may be written either way.
  const Move* turned = std::ranges::find(moves, move.tile, &Move::tile);
  if (turned == moves.end()) return IllegalMove(WhyNot(state, move));
  return *turned;
}

Board Dominoes::Draw(const State& state) const {
  Board board;
  for (dominoes::Seat seat = 0; seat < dominoes::kSeats; ++seat) {
    std::vector<Cell>& row = board.rows.emplace_back();
    dominoes::ForEachTile(state.hand.held[seat], [&](dominoes::Tile tile) {
      row.push_back({kSeatNames[seat], TextOf(dominoes::kEnds[tile]), 1});
    });
    row.resize(state.hand.CountOf(seat), {kSeatNames[seat], "?", 1});
    board.text += Spell(kSeatNames[seat], row);
  }
  board.text += Spell("table", board.rows.emplace_back(LineOfPlay(state)));
  const std::array<int, 2> scores = ScoresAfter(state);
  board.rows.push_back({{"south-north", "score", scores[0]},
                        {"east-west", "score", scores[1]},
                        {"target", "score", terms_.target}});
  board.text +=
      fmt::format("south-north {}, east-west {}; {} wins\n", scores[0], scores[1], terms_.target);
  return board;
}

}  // namespace lyceum::games
