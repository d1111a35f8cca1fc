#include "services/games/prediction/throws.h"

#include <fmt/format.h>

#include "absl/strings/ascii.h"
#include "services/core/options.h"
#include "services/core/text.h"

namespace lyceum::games::prediction {
namespace {

constexpr int kSide = 4;

absl::Status IllegalThrow(size_t index, const std::string& why) {
  return BadInput("ILLEGAL_MOVE", fmt::format("throw {}: {}", index + 1, why));
}

}  // namespace

absl::StatusOr<ThrowGame> ThrowGame::Named(std::string_view name, bool is_adjacent) {
  const std::string lower = absl::AsciiStrToLower(std::string(name));
  if (lower == "grid") {
    std::vector<std::string> cells(kMostKinds);
    for (int cell = 0; cell < kSide * kSide; ++cell)
      cells[cell] = fmt::format("{:c}{}", 'A' + cell % kSide, cell / kSide + 1);
    return ThrowGame(std::move(cells), is_adjacent);
  }
  if (lower != "rps" && lower != "pennies")
    return UnknownName("game", name, std::array<std::string_view, 3>{"rps", "pennies", "grid"});
  if (is_adjacent) return BadInput("INVALID_OPTION", "only the grid has adjacent steps");
  return lower == "rps" ? ThrowGame({"R", "P", "S"}, false) : ThrowGame({"H", "T"}, false);
}

int ThrowGame::Payoff(Throw own, Throw theirs) const {
  if (kinds() != 3) return own == theirs ? 1 : -1;
  return own == theirs ? 0 : (Step(theirs, own) == 1 ? 1 : -1);
}

Throw ThrowGame::Step(Throw from, Throw to) const {
  if (!is_grid()) return static_cast<Throw>(to >= from ? to - from : to + kinds() - from);
  const auto round = [](int distance) { return (distance + kSide) % kSide; };
  return static_cast<Throw>(kSide * round(to / kSide - from / kSide) +
                            round(to % kSide - from % kSide));
}

bool ThrowGame::MayFollow(Throw last, Throw next) const {
  return !is_adjacent_ ||
         std::abs(last / kSide - next / kSide) + std::abs(last % kSide - next % kSide) == 1;
}

absl::StatusOr<std::vector<Throw>> ThrowGame::Parse(std::string_view text,
                                                    bool checks_steps) const {
  constexpr std::string_view kSeparators = " \t\r\n,;-\"";
  const size_t width = names_.front().size();
  std::vector<Throw> throws;
  for (size_t at = text.find_first_not_of(kSeparators); at != std::string_view::npos;
       at = text.find_first_not_of(kSeparators, at + width)) {
    if (throws.size() == kLongestMatch)
      return IllegalThrow(throws.size(), "a match may have 100,000 at most");
    const auto name =
        std::ranges::find(names_, absl::AsciiStrToUpper(std::string(text.substr(at, width))));
    if (name == names_.end()) {
      return IllegalThrow(throws.size(),
                          fmt::format("expected one of {}, and found '{}'", fmt::join(names_, " "),
                                      Abbreviate(text.substr(at), 12)));
    }
    const auto next = static_cast<Throw>(name - names_.begin());
    if (checks_steps && !throws.empty() && !MayFollow(throws.back(), next))
      return IllegalThrow(throws.size(),
                          fmt::format("{} is not next to {}", *name, names_[throws.back()]));
    throws.push_back(next);
  }
  return throws;
}

std::string ThrowGame::Spell(std::span<const Throw> throws) const {
  std::string text;
  for (const Throw each : throws) text += names_[each];
  return text;
}

}  // namespace lyceum::games::prediction
