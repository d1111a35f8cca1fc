#include "services/games/go/go.h"

#include "services/games/go/shapes.h"

namespace lyceum::games {

using go::kPass;
using go::Other;

std::span<const Level> Go::Levels() {
  // A random move could fill an eye, so the first level is a search too small for one playout.
  static constexpr std::array<Level, 6> kLevels = {
      {{1, 0}, {500, 0}, {8'000, 0}, {30'000, 0}, {120'000, 0}, {600'000, 0}}};
  return kLevels;
}

Go Go::Sensible() const {
  Go sensible = *this;
  sensible.is_sensible_ = true;
  return sensible;
}

double Go::Payoff(const State& state) const {
  const double lead = Lead(state);
  return lead == 0 ? 0 : (lead > 0 ? 1 : -1);
}

std::string_view Go::Objection(const State& state, const Move& move) const {
  if (move.point == kPass) return {};
  if (!state.stones.Empty(grid_).Has(move.point)) return "there is a stone there";
  Stones after = state.stones;
  if (!after.Place(grid_, move.point, move.color))
    return "it is suicide: it captures nothing and leaves its chain without a liberty";
  if (!state.ever.of[move.color].Has(move.point)) return {};
  for (const Step* step = state.history.get(); step != nullptr; step = step->earlier.get()) {
    if (step->before.of != after.of) continue;
    return step == state.history.get() ? "a ko cannot be taken back at once"
                                       : "it repeats an earlier board, which superko forbids";
  }
  return {};
}

void Go::LegalMoves(const State& state, Moves& moves) const {
  const auto color = static_cast<int16_t>(state.to_move);
  const auto empty = state.stones.Empty(grid_);
  const auto beside = [&](const auto& set) { return set.Shifted(1) | set.Shifted(grid_.stride); };
  const auto plainly_legal = beside(empty) - state.ever.of[color];
  const auto enclosed = empty - beside(grid_.all - state.stones.of[color]);
  const size_t before = moves.size();
  empty.ForEach([&](go::Point point) {
    const Move move{static_cast<int16_t>(point), color};
    if (is_sensible_ && enclosed.Has(point) &&
        go::IsEye(ShapeAt(grid_, state.stones, point), color))
      return;
    if (plainly_legal.Has(point) || Objection(state, move).empty()) moves.push_back(move);
  });
  if (!is_sensible_ || moves.size() == before ||
      (state.passes == 1 && Payoff(state) == (Maximizes(color) ? 1 : -1))) {
    moves.push_back({kPass, color});
  }
}

Go::State Go::After(const State& state, const Move& move) const {
  State next = state;
  next.history = std::make_shared<const Step>(Step{move, state.stones, std::move(next.history)});
  next.to_move = Other(move.color);
  ++next.plies;
  next.passes = move.resumes ? 0 : PassesAfter(state, move);
  if (move.point == kPass) return next;
  next.stones.Place(grid_, move.point, move.color);
  next.ever.of[move.color] |= next.stones.of[move.color];
  const auto captured = state.stones.of[next.to_move] - next.stones.of[next.to_move];
  if (!captured.empty()) next.captured_by[move.color] += captured.Count();
  return next;
}

}  // namespace lyceum::games
