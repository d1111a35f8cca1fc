// Partnership dominoes with a double-six set, over a match of several hands.
//
// A position may leave tiles unknown, as a player's view does. Chance then does whatever needs
// them: it deals, a tile at a time; it moves for a player whose tiles are unknown; and it turns up
// the tiles that are left when a hand is over.
#pragma once

#include "services/games/dominoes/hand.h"
#include "services/games/game.h"

namespace lyceum::games {

class Dominoes : public GameDefaults {
 public:
  // The leader of the first hand, until the double six is played.
  static constexpr uint8_t kHolderOfDoubleSix = UINT8_MAX;

  struct State {
    dominoes::Hand hand;
    dominoes::History history;
    uint8_t leader = kHolderOfDoubleSix;
    bool is_dealing = true;
    std::array<int16_t, 2> scores{};  // Before this hand.
  };
  // Also a tile that is dealt or turned up. After a hand, a pass stands for the next deal.
  using Move = dominoes::Turn;
  using Moves = dominoes::Turns;

  struct Terms {
    int target = 100;
    bool uses_networks = true;
  };

  explicit Dominoes(const Terms& terms) : terms_(terms) {}

  static Description Describe();
  static std::span<const Level> Levels();
  static absl::StatusOr<Opened<Dominoes, State>> Open(const Setup& setup);
  static std::vector<std::string> PlayerNames() {
    return {dominoes::kSeatNames.begin(), dominoes::kSeatNames.end()};
  }
  static bool Maximizes(Player player) { return player % 2 == 0; }

  const Terms& terms() const { return terms_; }
  // The game that a search plays: every tile is known, and it ends with the hand, paying the
  // prospects of the match.
  Dominoes OneOpenHand() const;
  // An estimate of the first team's payoff at these scores.
  double Prospects(double first, double second) const;

  bool IsOver(const State& state) const {
    if (is_one_open_hand_) return state.hand.IsFinished();
    return std::ranges::max(ScoresAfter(state)) >= terms_.target;
  }
  double Payoff(const State& state) const {
    const std::array<int, 2> scores = ScoresAfter(state);
    return Prospects(scores[0], scores[1]);
  }
  Player ToMove(const State& state) const {
    return is_one_open_hand_ || PhaseOf(state) == Phase::kPlay ? state.hand.mover : kChance;
  }
  void LegalMoves(const State& state, Moves& moves) const {
    if (ToMove(state) == kChance) return ListChances(state, moves);
    const bool must_open = state.leader == kHolderOfDoubleSix;
    state.hand.ListPlays(
        must_open ? dominoes::Only(dominoes::kDoubleSix) : state.hand.held[state.hand.mover],
        moves);
    if (moves.empty()) moves.push_back(dominoes::kPass);
  }
  void Probabilities(const State& state, const Moves& moves, std::span<double> out) const;
  State After(const State& state, const Move& move) const {
    if (!is_one_open_hand_ && !IsTurn(PhaseOf(state))) return AfterChance(state, move);
    State next = state;
    if (next.leader == kHolderOfDoubleSix) next.leader = next.hand.mover;
    next.hand.Play(move);
    if (!is_one_open_hand_) next.history.Add(move);
    return next;
  }
  static uint64_t Hash(const State& state);
  static State View(const State& state, Player player);

  static std::string PositionText(const State& state);
  static std::string MoveText(const State& state, const Move& move);
  absl::StatusOr<Move> ParseMove(const State& state, std::string_view text) const;
  Board Draw(const State& state) const;

  enum class Phase : uint8_t { kDeal, kPlay, kUnknownPlay, kTurnUp, kScored };
  static Phase PhaseOf(const State& state);
  static bool IsTurn(Phase phase) { return phase == Phase::kPlay || phase == Phase::kUnknownPlay; }
  // With the points of the hand, once they are known.
  static std::array<int, 2> ScoresAfter(const State& state);

 private:
  static void ListChances(const State& state, Moves& moves);
  static State AfterChance(const State& state, const Move& move);

  Terms terms_;
  bool is_one_open_hand_ = false;
};

}  // namespace lyceum::games
