#include "services/games/checkers/learner.h"

#include <cstring>

#include "services/games/checkers/popcount.h"
#include "services/games/checkers/terms.h"

namespace lyceum::games {
namespace shipped {
std::string_view checkers_model();
}

namespace checkers {
namespace {

using learning::Feature;

enum EncodingIndex : uint8_t { kSquaresAndTerms, kClassic };

// Of each side.
constexpr std::array<std::pair<Term, Feature>, 7> kSeenTerms = {{
    {kMen, Feature::Count(kMostPiecesASide, kMostPiecesASide)},
    {kKings, Feature::Count(kMostPiecesASide, 5)},
    {kRunaways, Feature::Count(3, 3)},
    {kSafeSteps, Feature::Count(10, 4, 0.5)},
    {kSafeKingSteps, Feature::Count(10, 3, 0.5)},
    {kTrappedKings, Feature::Count(2, 2)},
    {kThreats, Feature::Count(2, 2)},
}};
constexpr Feature kLead = Feature::Count(8, 8);
// The classic encoding's six inputs for the count of moves, of those that lead to the draw.
constexpr int kPliesPerStep = kQuietPliesForDraw / 7 + 1;

// A byte for each bit, in the order of the squares as each side counts them.
constexpr auto kSpread = [] {
  std::array<std::array<uint64_t, 256>, 2> spread{};
  for (uint64_t bits = 0; bits < 256; ++bits) {
    for (int bit = 0; bit < 8; ++bit) {
      spread[kBlack][bits] |= (bits >> bit & 1) << 8 * bit;
      spread[kWhite][bits] |= (bits >> bit & 1) << 8 * (7 - bit);
    }
  }
  return spread;
}();

// 1 for the mover's man, 2 for the other's, and 3 and 4 for their kings.
[[gnu::always_inline]] inline void EncodeSquares(const State& state, uint8_t* levels) {
  const std::array<uint64_t, 256>& spread = kSpread[state.mover];
  for (size_t part = 0; part < 4; ++part) {
    const auto bytes = [&](Squares squares) { return spread[squares >> 9 * part & 0xff]; };
    const uint64_t eight = bytes(state.own) + 2 * (bytes(state.other) + bytes(state.kings));
    std::memcpy(levels + 8 * (state.mover == kBlack ? part : 3 - part), &eight, sizeof eight);
  }
}

template <Player Side>
[[gnu::always_inline]] inline void EncodeTerms(const State& state, uint8_t* levels) {
  const Terms terms = TermCounter<Side>(state).Count();
  uint8_t* const own = levels + (Side == state.mover ? 0 : kSeenTerms.size());
#pragma GCC unroll 8
  for (size_t i = 0; i < kSeenTerms.size(); ++i)
    own[i] = static_cast<uint8_t>(terms[kSeenTerms[i].first]);
}

LYCEUM_COUNTS_BITS void EncodeAll(size_t encoding, const State& state, uint8_t* levels) {
  EncodeSquares(state, levels);
  const int lead = std::popcount(state.own) - std::popcount(state.other);
  levels[kSquareCount] = static_cast<uint8_t>(std::max(lead, 0));
  levels[kSquareCount + 1] = static_cast<uint8_t>(std::max(-lead, 0));
  uint8_t* const rest = levels + kSquareCount + 2;
  if (encoding == kClassic) {
    // The viewer is the player to move, so that player began if it is Black's turn.
    rest[0] = rest[1] = static_cast<uint8_t>(1 + state.mover);
    rest[2] = static_cast<uint8_t>(state.quiet_plies / kPliesPerStep);
    return;
  }
  // Who has "the move", which decides many endings: the parity of the pieces on every other row.
  constexpr Squares kOddRows =
      SquaresOf(kBlack, {1, 2, 3, 4, 9, 10, 11, 12, 17, 18, 19, 20, 25, 26, 27, 28});
  const Squares system = state.mover == kBlack ? kOddRows : ~kOddRows;
  rest[0] = static_cast<uint8_t>(std::popcount((state.own | state.other) & system) % 2);
  EncodeTerms<kBlack>(state, rest + 1);
  EncodeTerms<kWhite>(state, rest + 1);
}

}  // namespace
}  // namespace checkers

std::vector<Encoding> CheckersLearner::Encodings() {
  using learning::Feature;
  std::vector classic(checkers::kSquareCount, Feature::Choice(4));
  classic.insert(classic.end(), 2, checkers::kLead);
  std::vector<Feature> richer = classic;
  classic.insert(classic.end(), {Feature::Choice(2), Feature::Choice(2), Feature::Count(6, 6)});
  richer.push_back(Feature::Choice(1));
  for (int side = 0; side < 2; ++side) {
    for (const auto& [term, feature] : checkers::kSeenTerms) richer.push_back(feature);
  }
  return {{{"squares-and-terms",
            "Each square, with material, runaway men, safe steps, threats and who has the move."},
           richer},
          {{"classic",
            "154 inputs: 4 for each square, 8 for each side's lead, 2 for who began, 2 for the "
            "turn, and 6 for the count of moves towards the draw."},
           classic}};
}

void CheckersLearner::Encode(size_t encoding, const Rules& /*game*/, const State& state,
                             learning::Levels& levels) {
  checkers::EncodeAll(encoding, state, levels.data());
}

double CheckersLearner::Judge(const Rules& /*game*/, const State& state) {
  const auto material = [&](Player side) {
    const checkers::Squares pieces = state.PiecesOf(side);
    return 2 * std::popcount(pieces) + std::popcount(pieces & state.kings);
  };
  return std::clamp(material(checkers::kBlack) - material(checkers::kWhite), -1, 1);
}

OptionTexts CheckersLearner::Defaults() {
  return {{"lambda", "0.8"},   {"discount", "0.996"},   {"look-ahead", "2"}, {"explore", "0.05"},
          {"random", "0.005"}, {"late-random", "0.01"}, {"opening", "10"},   {"longest", "160"}};
}

std::string_view CheckersLearner::Shipped() { return shipped::checkers_model(); }

}  // namespace lyceum::games
