// A position is "SCORES; HANDS; LEADER: TURNS", such as "35:12; 6-4 3-1 / ? / ? / ?; east: 5-5
// pass".
#include <fmt/format.h>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "services/core/text.h"
#include "services/games/dominoes/deals.h"
#include "services/games/dominoes/dominoes.h"

namespace lyceum::games {
namespace {

using dominoes::Hand;
using dominoes::kSeatNames;
using dominoes::kSeats;
using dominoes::Only;
using dominoes::Seat;
using dominoes::Tile;
using dominoes::Tiles;
using Words = std::vector<std::string>;

constexpr std::array<std::string_view, 2> kBeliefs = {"networks", "counting"};
constexpr OptionSpec kTarget{.name = "target",
                             .help = "The score that wins the match",
                             .default_value = 100,
                             .max = 1000,
                             .min = 1};
constexpr OptionSpec kBelief{.name = "beliefs",
                             .help = "How a search weighs the deals that it samples",
                             .choices = kBeliefs};

Words WordsOf(const std::string& text) {
  return absl::StrSplit(text, absl::ByAnyChar(" \t\r\n,"), absl::SkipEmpty());
}

absl::StatusOr<std::array<int16_t, 2>> ReadScores(const std::string& text, int target) {
  const Words words = absl::StrSplit(text, absl::ByAnyChar(":-"));
  std::array<int, 2> scores{};
  if (words.size() != 2 || !absl::SimpleAtoi(words[0], &scores.front()) ||
      !absl::SimpleAtoi(words[1], &scores.back()))
    return IllegalPosition(
        "the scores come first, south and north's before east and west's, like 35:12");
  if (std::ranges::max(scores) >= target)
    return IllegalPosition(
        fmt::format("the scores are those before this hand, so below {}", target));
  return std::array{static_cast<int16_t>(scores[0]), static_cast<int16_t>(scores[1])};
}

struct Holdings {
  std::array<Tiles, kSeats> held{};
  std::array<bool, kSeats> has_more{};
};

absl::StatusOr<Holdings> ReadHands(const std::string& text) {
  const Words hands = absl::StrSplit(text, '/');
  if (hands.size() != kSeats)
    return IllegalPosition("give four hands with '/' between them, and '?' for unknown tiles");
  Holdings holdings;
  Tiles seen = 0;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    for (const std::string& word : WordsOf(hands[seat])) {
      holdings.has_more[seat] = holdings.has_more[seat] || word == "?";
      if (word == "?" || word == "-") continue;
      const std::optional<dominoes::Ends> ends = dominoes::ParseEnds(word);
      if (!ends)
        return IllegalPosition(
            fmt::format("'{}' is no tile; one is like 6-4", Abbreviate(word, 20)));
      const Tiles tile = Only(TileOf(*ends));
      if ((seen & tile) != 0) return IllegalPosition(fmt::format("{} is held twice", word));
      seen |= tile;
      holdings.held[seat] |= tile;
    }
  }
  return holdings;
}

// Plays the turns as the whole table saw them.
absl::Status ReadTurns(const Dominoes& game, const std::string& text, Dominoes::State& state) {
  const size_t colon = text.find(':');
  Words heading = WordsOf(text.substr(0, colon));
  state.is_dealing = !heading.empty() && heading[0] == "deal";
  if (state.is_dealing) heading.erase(heading.begin());
  const Words turns = colon == std::string::npos ? Words() : WordsOf(text.substr(colon + 1));
  if (heading.empty() && turns.empty()) return absl::OkStatus();
  const auto* leader = std::ranges::find(kSeatNames, heading.size() == 1 ? heading[0] : "");
  if (leader == kSeatNames.end() || (state.is_dealing && !turns.empty()))
    return IllegalPosition(
        "after the hands come the leader and the turns, like 'east: 6-6 6-3 pass'");
  state.leader = state.hand.mover = static_cast<uint8_t>(leader - kSeatNames.begin());
  for (size_t i = 0; i < turns.size(); ++i) {
    const absl::StatusOr<Dominoes::Move> move = Dominoes::IsTurn(Dominoes::PhaseOf(state))
                                                    ? game.ParseMove(state, turns[i])
                                                    : IllegalMove("the hand is over");
    if (!move.ok()) {
      return IllegalPosition(fmt::format("turn {}, '{}': {}", i + 1, Abbreviate(turns[i], 20),
                                         MessageOf(move.status())));
    }
    state = game.After(state, *move);
  }
  return absl::OkStatus();
}

absl::Status GiveHands(const Holdings& holdings, Hand& hand) {
  for (Seat seat = 0; seat < kSeats; ++seat) {
    const Tiles held = holdings.held[seat];
    const auto first_of = [](Tiles tiles) {
      return TextOf(dominoes::kEnds[std::countr_zero(tiles)]);
    };
    if (const Tiles played = held & hand.played)
      return IllegalPosition(
          fmt::format("{} has been played, so it is in no hand", first_of(played)));
    if (const Tiles denied = held & hand.RuledOut(seat))
      return IllegalPosition(
          fmt::format("{} passed, but could have played {}", kSeatNames[seat], first_of(denied)));
    const int count = std::popcount(held);
    if (holdings.has_more[seat] ? count > hand.unknown[seat] : count != hand.unknown[seat]) {
      return IllegalPosition(fmt::format("{} has {} left, not {}", kSeatNames[seat],
                                         Counted(hand.unknown[seat], "tile"), count));
    }
    dominoes::ForEachTile(held, [&](Tile tile) { hand.Reveal(seat, tile); });
  }
  if (dominoes::Deals(hand).total() == 0)
    return IllegalPosition("no deal agrees with these hands and passes");
  return absl::OkStatus();
}

}  // namespace

Description Dominoes::Describe() {
  return {
      "dominoes",
      "Double-six dominoes for two teams of two. A position is the scores, the four hands and the "
      "turns, like '0:0; 6-4 5-5 3-1 2-2 1-0 0-0 / ? / ? / ?; south: 6-6 6-3 pass 3-2'. The move "
      "'6-4' puts the 6 against the line.",
      {kTarget, kBelief}};
}

absl::StatusOr<Opened<Dominoes, Dominoes::State>> Dominoes::Open(const Setup& setup) {
  const Dominoes game(
      {static_cast<int>(setup.options.Get(kTarget)), setup.options.Get(kBelief) == 0});
  State state;
  if (setup.position.empty()) return Opened<Dominoes, State>{game, state};
  Words parts = absl::StrSplit(absl::AsciiStrToLower(std::string(setup.position)), ';');
  if (parts[0].find('/') != std::string::npos) parts.insert(parts.begin(), "0:0");
  if (parts.size() == 2) parts.emplace_back();
  if (parts.size() != 3)
    return IllegalPosition(
        "a position has the scores, the hands and the turns, with ';' between them");
  LYCEUM_ASSIGN_OR_RETURN(state.scores, ReadScores(parts[0], game.terms_.target));
  LYCEUM_ASSIGN_OR_RETURN(const Holdings holdings, ReadHands(parts[1]));
  LYCEUM_RETURN_IF_ERROR(ReadTurns(game, parts[2], state));
  LYCEUM_RETURN_IF_ERROR(GiveHands(holdings, state.hand));
  if (state.is_dealing && state.hand.Unseen() == 0) state.is_dealing = false;
  if (!state.is_dealing && state.leader == kHolderOfDoubleSix) {
    const auto* holder = std::ranges::find_if(
        state.hand.held, [](Tiles held) { return (held & Only(dominoes::kDoubleSix)) != 0; });
    if (holder == state.hand.held.end())
      return IllegalPosition("name the leader, as in '; south:', or show who holds the double six");
    state.hand.mover = static_cast<uint8_t>(holder - state.hand.held.begin());
  }
  return Opened<Dominoes, State>{game, state};
}

std::string Dominoes::PositionText(const State& state) {
  Words hands;
  for (Seat seat = 0; seat < kSeats; ++seat) {
    Words tiles;
    dominoes::ForEachTile(state.hand.held[seat],
                          [&](Tile tile) { tiles.push_back(TextOf(dominoes::kEnds[tile])); });
    if (state.hand.unknown[seat] > 0) tiles.emplace_back("?");
    hands.push_back(tiles.empty() ? "-" : fmt::format("{}", fmt::join(tiles, " ")));
  }
  std::string text =
      fmt::format("{}:{}; {}", state.scores[0], state.scores[1], fmt::join(hands, " / "));
  if (state.leader == kHolderOfDoubleSix) return state.is_dealing ? text + "; deal" : text;
  if (state.is_dealing) return fmt::format("{}; deal {}", text, kSeatNames[state.leader]);
  text += fmt::format("; {}:", kSeatNames[state.leader]);
  state.history.Replay(state.leader, [&](const Hand&, const Move& turn) {
    text += fmt::format(" {}", turn.is_pass() ? "pass" : TextOf(turn.ends));
  });
  return text;
}

}  // namespace lyceum::games
