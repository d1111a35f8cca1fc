#include "services/games/checkers/checkers.h"

#include <fmt/core.h>

namespace lyceum::games {
namespace {

// A king is a capital.
std::string PieceOn(const checkers::State& state, int number) {
  const checkers::Squares square = checkers::Only(checkers::BitOf(number));
  const bool is_king = (state.kings & square) != 0;
  if ((state.PiecesOf(checkers::kBlack) & square) != 0) return is_king ? "B" : "b";
  if ((state.PiecesOf(checkers::kWhite) & square) != 0) return is_king ? "W" : "w";
  return "";
}

}  // namespace

Description Checkers::Describe() {
  return {"checkers",
          "English draughts. A position is a PDN FEN like B:W18,24,K10:B12,16,K22, and a move is "
          "like 11-15, 15x22 or 10x17x26.",
          {}};
}

std::span<const Level> Checkers::Levels() {
  static constexpr std::array<Level, 10> kLevels = {{{30, 0.9},
                                                     {30, 0.6},
                                                     {40, 0.35},
                                                     {60, 0.17},
                                                     {100, 0.06},
                                                     {200, 0.01},
                                                     {700, 0},
                                                     {3000, 0},
                                                     {15'000, 0},
                                                     {120'000, 0}}};
  return kLevels;
}

absl::StatusOr<Opened<Checkers, Checkers::State>> Checkers::Open(const Setup& setup) {
  LYCEUM_ASSIGN_OR_RETURN(const State state, setup.position.empty()
                                                 ? checkers::kStart
                                                 : checkers::ReadFen(setup.position));
  if (setup.may_use_tables) checkers::RequestEndgames();
  return Opened<Checkers, State>{Checkers(setup.may_use_tables), state};
}

std::optional<double> Checkers::Solver::Score(const Checkers& /*game*/, const State& state) {
  if (IsOver(state)) return checkers::CanMove(state) ? 0 : -1;
  if (!checkers::IsEndgame(state)) return std::nullopt;
  const checkers::Endgames* const endgames = checkers::AwaitEndgames(context_);
  if (endgames == nullptr) return std::nullopt;
  return endgames->Probe(state).value_or(Verdict{}).result;
}

Board Checkers::Draw(const State& state) {
  Board board;
  for (int row = 0; row < 8; ++row) {
    std::vector<Cell>& cells = board.rows.emplace_back(8);
    std::string pieces;
    std::string numbers;
    for (int column = 0; column < 8; ++column) {
      Cell& cell = cells[column];
      const bool is_dark = (row + column) % 2 == 1;
      if (const int number = 4 * row + column / 2 + 1; is_dark) {
        const std::string piece = PieceOn(state, number);
        cell = {std::to_string(number), piece, piece.empty() ? 0 : 1};
      }
      pieces += fmt::format("{:>2}", is_dark && cell.count == 0 ? "." : cell.piece);
      numbers += fmt::format("{:>2}", cell.name);
    }
    board.text += pieces + "     " + numbers.substr(0, numbers.find_last_not_of(' ') + 1) + "\n";
  }
  return board;
}

}  // namespace lyceum::games
