// What a game must provide to be learnt by self-play. CONTRIBUTING.md walks through it.
//
// A network sees a position from one player's side, as the levels of some features, and predicts
// the chances of that player's payoffs.
#pragma once

#include "services/games/player.h"
#include "services/games/training/chances.h"
#include "services/learning/neural/features.h"

namespace lyceum::games {

// Models name their encoding, so one that has been released never changes.
struct Encoding {
  Description description;
  std::vector<learning::Feature> features;  // At most `learning::kMostFeatures`.
};

// Derive from this, and hide whatever is different.
struct LearnerDefaults {
  // See `Payoffs`.
  static constexpr std::array<float, 2> kPayoffs = {-1, 1};
  // Each phase of a game has a network of its own.
  static constexpr size_t kPhases = 1;
  static size_t Phase(const auto& /*state*/) { return 0; }
  // From whose side the network sees the state.
  static Player Viewer(const auto& game, const auto& state) { return game.ToMove(state); }

  // Refuses rules that the encodings do not fit, such as another size of board.
  static absl::Status Accepts(const auto& /*game*/) { return absl::OkStatus(); }
  // The viewer's chances where they need no network.
  static std::optional<Chances> Known(const auto& /*state*/) { return std::nullopt; }
  // Takes from the viewer's chances what the rules make impossible.
  static void Correct(const auto& /*state*/, Chances& /*chances*/) {}

  // The moves that self-play chooses among; at least one.
  static void Candidates(const auto& game, const auto& state, auto& moves) {
    game.LegalMoves(state, moves);
  }
  // The payoff of a game that self-play cuts off.
  static double Judge(const auto& /*game*/, const auto& /*state*/) { return 0; }
  // A state of the same value, such as a reflection, to learn in place of this one.
  static auto Varied(const auto& /*game*/, const auto& state, Random& /*random*/) { return state; }

  // Options of the trainer that suit the game.
  static OptionTexts Defaults() { return {}; }
  // Who plays the matches of a learning curve, unless a request says.
  static PlayerSettings CurvePlayer() { return {{"alphabeta", "", {.depth = 1}}}; }
  static PlayerSettings CurveOpponent() { return {.level = 1}; }
  // The bytes of the model that comes with Lyceum. Without one, all positions look even.
  static std::string_view Shipped() { return {}; }

  // A learner may also provide `static double ValueOfSums(std::span<const float>)`: the viewer's
  // value for a search, from the outputs before the softmax, in place of the mean payoff.
};

template <typename L>
concept Learner = std::derived_from<L, LearnerDefaults> && Game<typename L::Rules> &&
                  requires(const typename L::Rules game, const typename L::Rules::State state,
                           size_t encoding, learning::Levels levels) {
                    { L::Describe() } -> std::same_as<Description>;  // Of its evaluator.
                    {
                      L::Encodings()
                    } -> std::same_as<std::vector<Encoding>>;  // The first is the default.
                    // Sets the level of every feature, for a state that is not over.
                    L::Encode(encoding, game, state, levels);
                  };

// A state as a network sees it.
struct Sight {
  template <Learner L>
  void Take(size_t encoding, const typename L::Rules& game, const typename L::Rules::State& state) {
    L::Encode(encoding, game, state, levels);
    phase = L::Phase(state);
    side = game.Maximizes(L::Viewer(game, state)) ? 0 : 1;
  }

  alignas(64) learning::Levels levels{};
  size_t phase = 0;
  size_t side = 0;  // The viewer's.
};

}  // namespace lyceum::games
