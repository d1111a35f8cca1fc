#include "services/worlds/tanks/orders_text.h"

#include <fmt/core.h>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "services/core/text.h"

namespace lyceum::tanks {
namespace {

struct Lever {
  const char* name;
  double Orders::* field;
  double least;
  double most;

  double Tidy(double value) const { return std::round(100 * std::clamp(value, least, most)) / 100; }
};

constexpr std::array<Lever, 5> kLevers = {{{"speed", &Orders::speed, -kTopSpeed, kTopSpeed},
                                           {"turn", &Orders::turn, -kBodyTurn, kBodyTurn},
                                           {"gun", &Orders::gun_turn, -kGunTurn, kGunTurn},
                                           {"radar", &Orders::radar_turn, -kRadarTurn, kRadarTurn},
                                           {"fire", &Orders::fire, 0, kMostPower}}};

absl::Status Illegal(absl::string_view word, std::string_view why) {
  return BadInput("ILLEGAL_MOVE",
                  fmt::format("'{}' {}; orders are like 'speed=8 turn=-5 gun=20 radar=45 fire=3'",
                              Abbreviate({word.data(), word.size()}, 40), why));
}

}  // namespace

absl::StatusOr<Orders> ReadOrders(std::string_view text) {
  const auto words = absl::StrSplit(absl::string_view(text.data(), text.size()),
                                    absl::ByAnyChar(" \t\r\n,;=:"), absl::SkipEmpty());
  Orders orders;
  std::bitset<kLevers.size()> given;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const absl::string_view name = *word;
    const auto* const lever = std::ranges::find_if(
        kLevers, [&](const Lever& each) { return absl::EqualsIgnoreCase(name, each.name); });
    if (lever == kLevers.end()) return Illegal(name, "is no order");
    if (given[lever - kLevers.begin()]) return Illegal(name, "is given twice");
    given[lever - kLevers.begin()] = true;
    double value = 0;
    ++word;
    if (word == words.end() || !absl::SimpleAtod(*word, &value) || std::isnan(value))
      return Illegal(name, "needs a number");
    orders.*lever->field = lever->Tidy(value);
  }
  return orders;
}

std::string Spell(const Orders& orders) {
  std::string text;
  for (const Lever& lever : kLevers) {
    if (const double value = lever.Tidy(orders.*lever.field); value != 0)
      text += fmt::format("{}{}={}", text.empty() ? "" : " ", lever.name, value);
  }
  return text;
}

}  // namespace lyceum::tanks
