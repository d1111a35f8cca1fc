#include "services/games/checkers/fen.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"

namespace lyceum::games::checkers {
namespace {

constexpr std::array<std::string_view, 2> kNames = {"Black", "White"};

absl::Status NotAFen() {
  return IllegalPosition(
      "a position is the side to move and then each side's squares, like B:W18,24,K10:B12,16,K22");
}

std::optional<Player> ConsumeColour(absl::string_view& text) {
  text = absl::StripLeadingAsciiWhitespace(text);
  if (absl::ConsumePrefix(&text, "W")) return kWhite;
  if (absl::ConsumePrefix(&text, "B") || absl::ConsumePrefix(&text, "R")) return kBlack;
  return std::nullopt;
}

// An item is a square or a range, after a K for kings.
absl::Status Place(absl::string_view item, Player side, State& state) {
  absl::string_view range = absl::StripAsciiWhitespace(item);
  const bool is_king = absl::ConsumePrefix(&range, "K");
  const size_t dash = range.find('-');
  int first = 0;
  int last = 0;
  if (!absl::SimpleAtoi(range.substr(0, dash), &first) ||
      !absl::SimpleAtoi(dash == absl::string_view::npos ? range : range.substr(dash + 1), &last) ||
      first < 1 || last < first || last > kSquareCount) {
    return IllegalPosition(fmt::format("'{}' is not a square from 1 to 32, or a range of them",
                                       Abbreviate(std::string(item), 20)));
  }
  for (int number = first; number <= last; ++number) {
    const Squares square = Only(BitOf(number));
    if ((state.Empty() & square) == 0)
      return IllegalPosition(fmt::format("square {} is named twice", number));
    (side == state.mover ? state.own : state.other) |= square;
    if (is_king) state.kings |= square;
  }
  return absl::OkStatus();
}

absl::string_view WithoutWrapping(absl::string_view text) {
  text = absl::StripAsciiWhitespace(text);
  if (absl::ConsumePrefix(&text, "[FEN")) absl::ConsumeSuffix(&text, "]");
  text = absl::StripAsciiWhitespace(text);
  if (absl::ConsumePrefix(&text, "\"")) absl::ConsumeSuffix(&text, "\"");
  return absl::StripSuffix(absl::StripAsciiWhitespace(text), ".");
}

}  // namespace

absl::StatusOr<State> ReadFen(std::string_view text) {
  if (text.size() > kMaxTokenBytes) return NotAFen();
  const std::string upper = absl::AsciiStrToUpper(std::string(text));
  std::vector<absl::string_view> fields = absl::StrSplit(WithoutWrapping(upper), ':');
  const std::optional<Player> mover = ConsumeColour(fields[0]);
  if (fields.size() != 3 || !mover || !absl::StripAsciiWhitespace(fields[0]).empty())
    return NotAFen();
  State state{.mover = *mover};
  std::optional<Player> previous;
  for (absl::string_view field : std::span(fields).subspan(1)) {
    const std::optional<Player> side = ConsumeColour(field);
    if (!side || side == previous) return NotAFen();
    previous = side;
    for (const absl::string_view item : absl::StrSplit(field, ',', absl::SkipWhitespace()))
      LYCEUM_RETURN_IF_ERROR(Place(item, *side, state));
    if (std::popcount(state.PiecesOf(*side)) > kMostPiecesASide)
      return IllegalPosition(fmt::format("{} has more than 12 pieces", kNames[*side]));
  }
  if (state.other == 0) {
    return IllegalPosition(
        fmt::format("{} has no piece, and so cannot have just moved", kNames[1 - state.mover]));
  }
  return state;
}

std::string WriteFen(const State& state) {
  const auto list = [&](Player side) {
    std::vector<std::string> items;
    for (Squares left = state.PiecesOf(side); left != 0; left &= left - 1) {
      const bool is_king = (state.kings & Only(LowestBit(left))) != 0;
      items.push_back(fmt::format("{}{}", is_king ? "K" : "", NumberOf(LowestBit(left))));
    }
    return absl::StrJoin(items, ",");
  };
  return fmt::format("{}:W{}:B{}", kNames[state.mover][0], list(kWhite), list(kBlack));
}

}  // namespace lyceum::games::checkers
