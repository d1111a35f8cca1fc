// One game that a pupil plays against itself.
#pragma once

#include "absl/container/inlined_vector.h"
#include "services/games/training/training_entry.h"

namespace lyceum::games {

template <Learner L>
class SelfPlayGame {
 public:
  using G = L::Rules;
  using State = G::State;
  using Moves = G::Moves;

  SelfPlayGame(const G& game, const SelfPlaySettings& settings, Pupil& pupil, uint64_t seed,
               Context& context)
      : game_(game), settings_(settings), pupil_(pupil), random_(seed), context_(context) {}

  void Play(const State& start) {
    State state = random_.Fraction() < settings_.endgame_share ? RandomEndgame(start) : start;
    for (size_t left = random_.Below(settings_.opening_moves + 1); left > 0; --left)
      state = AfterRandomMove(state);
    for (size_t turn = 0; !context_.ShouldStop(100); ++turn) {
      if (const std::optional<Chances> result = Result(state)) return pupil_.EndGame(*result);
      if (turn == settings_.longest) return pupil_.EndGame(kPayoffs.Of(L::Judge(game_, state)));
      state = TakeTurn(state, turn);
    }
  }

 private:
  static constexpr Payoffs kPayoffs{L::kPayoffs};
  static constexpr int kMostQuietening = 20;
  static constexpr double kLateTurn = 100;

  // All for the first side.
  struct Rated {
    explicit Rated(const Chances& all) : chances(all), value(kPayoffs.Mean(all)) {}

    Chances chances;
    float value;
  };
  struct Window {
    float alpha = -std::numeric_limits<float>::infinity();
    float beta = std::numeric_limits<float>::infinity();
  };
  using Probabilities = absl::InlinedVector<double, 24>;

  Probabilities ProbabilitiesOf(const State& state, const Moves& moves) const {
    Probabilities probabilities(moves.size());
    game_.Probabilities(state, moves, std::span(probabilities.data(), probabilities.size()));
    return probabilities;
  }

  State AfterChance(State state) {
    while (!game_.IsOver(state) && game_.ToMove(state) == kChance) {
      Moves moves;
      game_.LegalMoves(state, moves);
      state = game_.After(state, moves[random_.Pick(ProbabilitiesOf(state, moves))]);
    }
    return state;
  }

  State AfterRandomMove(const State& before) {
    State state = AfterChance(before);
    if (game_.IsOver(state)) return state;
    Moves moves;
    L::Candidates(game_, state, moves);
    return game_.After(state, moves[random_.Below(moves.size())]);
  }

  // From the second half of a random game.
  State RandomEndgame(const State& start) {
    std::vector<State> states = {start};
    while (states.size() <= settings_.longest && !game_.IsOver(states.back()))
      states.push_back(AfterRandomMove(states.back()));
    return states[states.size() / 2 + random_.Below((states.size() + 1) / 2)];
  }

  Chances ForFirstSide(const State& state, const Chances& viewers) const {
    return game_.Maximizes(L::Viewer(game_, state)) ? viewers : kPayoffs.Reversed(viewers);
  }

  std::optional<Chances> Result(const State& state) const {
    if (game_.IsOver(state)) return kPayoffs.Of(game_.Payoff(state));
    const std::optional<Chances> known = L::Known(state);
    return known ? ForFirstSide(state, *known) : known;
  }

  State TakeTurn(const State& before, size_t turn) {
    State state = AfterChance(before);
    if (game_.IsOver(state)) return state;
    const double lateness = std::min(static_cast<double>(turn) / kLateTurn, 1.0);
    const bool is_random =
        random_.Fraction() < settings_.random_share + lateness * settings_.late_random_share;
    const bool picks_among_best = !is_random && random_.Fraction() < settings_.explore_share;
    Moves moves;
    L::Candidates(game_, state, moves);
    const Chances best = RankMoves(state, moves, picks_among_best ? settings_.candidates : 1);
    const size_t chosen =
        is_random ? random_.Below(moves.size()) : ranked_[random_.Below(ranked_.size())].second;
    sight_.Take<L>(settings_.encoding, game_, L::Varied(game_, before, random_));
    pupil_.Learn({sight_, best, game_.IsQuiet(before), chosen != ranked_.front().second});
    return game_.After(state, moves[chosen]);
  }

  // Leaves the `count` best in `ranked_`, and returns the chances after the first.
  Chances RankMoves(const State& state, const Moves& moves, size_t count) {
    const bool maximizes = game_.Maximizes(game_.ToMove(state));
    const float sign = maximizes ? -1 : 1;
    Chances best{};
    Window window;
    ranked_.clear();
    for (size_t i = 0; i < moves.size(); ++i) {
      const Rated rated = Rate(game_.After(state, moves[i]), settings_.look_ahead - 1, window);
      const std::pair entry(sign * rated.value, i);
      if (ranked_.size() == count && entry > ranked_.back()) continue;
      if (ranked_.empty() || entry < ranked_.front()) best = rated.chances;
      ranked_.insert(std::ranges::upper_bound(ranked_, entry), entry);
      if (ranked_.size() > count) ranked_.pop_back();
      if (ranked_.size() == count)
        (maximizes ? window.alpha : window.beta) = sign * ranked_.back().first;
    }
    return best;
  }

  Rated Rate(const State& state, int depth, Window window) {
    if (const std::optional<Chances> result = Result(state)) return Rated(*result);
    const bool goes_on = depth > 0 || (depth > -kMostQuietening && !game_.IsQuiet(state));
    if (goes_on && !context_.stopped())
      return game_.ToMove(state) == kChance ? Average(state, depth) : Choose(state, depth, window);
    context_.ShouldStop(100);
    sight_.Take<L>(settings_.encoding, game_, state);
    Chances chances = pupil_.Predict(sight_);
    L::Correct(state, chances);
    return Rated(ForFirstSide(state, chances));
  }

  [[gnu::noinline]] Rated Choose(const State& state, int depth, Window window) {
    const bool maximizes = game_.Maximizes(game_.ToMove(state));
    Moves moves;
    L::Candidates(game_, state, moves);
    Rated best = Rate(game_.After(state, moves[0]), depth - 1, window);
    for (size_t i = 1; i < moves.size(); ++i) {
      if (maximizes) window.alpha = std::max(window.alpha, best.value);
      if (!maximizes) window.beta = std::min(window.beta, best.value);
      if (window.alpha >= window.beta) break;
      const Rated rated = Rate(game_.After(state, moves[i]), depth - 1, window);
      if (maximizes ? rated.value > best.value : rated.value < best.value) best = rated;
    }
    return best;
  }

  [[gnu::noinline]] Rated Average(const State& state, int depth) {
    Moves moves;
    game_.LegalMoves(state, moves);
    const Probabilities probabilities = ProbabilitiesOf(state, moves);
    Chances mean{};
    for (size_t i = 0; i < moves.size(); ++i) {
      const Rated rated = Rate(game_.After(state, moves[i]), depth, {});
      for (size_t k = 0; k < kMostPayoffs; ++k)
        mean[k] += static_cast<float>(probabilities[i]) * rated.chances[k];
    }
    return Rated(mean);
  }

  Sight sight_;
  const G& game_;
  const SelfPlaySettings& settings_;
  Pupil& pupil_;
  Random random_;
  Context& context_;
  std::vector<std::pair<float, size_t>> ranked_;  // What the mover loses, and the move.
};

}  // namespace lyceum::games
