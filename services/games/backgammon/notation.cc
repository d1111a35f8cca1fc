#include "services/games/backgammon/notation.h"

#include <fmt/core.h>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "services/games/game.h"

namespace lyceum::games::backgammon {
namespace {

constexpr std::string_view kPass = "pass";

// Part of a written play: a checker taken forward by any distance.
struct Leg {
  int from;
  int to;
  bool is_starred;
};

std::string PointText(int point) {
  return point == kBar ? "bar" : (point == kOff ? "off" : std::to_string(point));
}

std::optional<int> ParsePoint(absl::string_view text) {
  if (text == "bar") return kBar;
  if (text == "off") return kOff;
  int point = 0;
  if (!absl::SimpleAtoi(text, &point) || point < kOff || point > kBar) return std::nullopt;
  return point;
}

// One word, such as "24/18*/13(2)".
bool AppendLegs(absl::string_view word, std::vector<Leg>& legs) {
  int times = 1;
  const bool ends_in_star = absl::ConsumeSuffix(&word, "*");
  if (absl::ConsumeSuffix(&word, ")")) {
    const size_t bracket = word.find('(');
    if (bracket == word.npos || !absl::SimpleAtoi(word.substr(bracket + 1), &times)) return false;
    word = word.substr(0, bracket);
  }
  std::vector<absl::string_view> stops = absl::StrSplit(word, absl::ByAnyChar("/-"));
  if (times < 1 || times > 4 || stops.size() < 2) return false;
  std::optional<int> from = ParsePoint(stops[0]);
  for (size_t i = 1; i < stops.size(); ++i) {
    const bool is_starred =
        absl::ConsumeSuffix(&stops[i], "*") || (ends_in_star && i + 1 == stops.size());
    const std::optional<int> to = ParsePoint(stops[i]);
    if (!from || !to) return false;
    legs.insert(legs.end(), static_cast<size_t>(times), {*from, *to, is_starred});
    from = to;
  }
  return true;
}

// From the back forwards, which is a legal order if any is.
absl::StatusOr<std::vector<Leg>> ParseLegs(std::string_view text) {
  const std::string lower = absl::AsciiStrToLower(std::string(text));
  std::vector<Leg> legs;
  for (const auto word : absl::StrSplit(lower, absl::ByAnyChar(" \t,"), absl::SkipWhitespace())) {
    if (std::string(word) != kPass && !AppendLegs(word, legs))
      return IllegalMove("a play is like 8/5 6/5, bar/22*, 6/off(2) or pass");
    if (legs.size() > Play().size()) return IllegalMove("a play has at most four steps");
  }
  std::ranges::stable_sort(legs, std::greater(), &Leg::from);
  return legs;
}

absl::StatusOr<Sides> Follow(const Sides& before, const std::vector<Leg>& legs) {
  Sides after = before;
  auto& [mover, other] = after;
  for (const auto& [from, to, is_starred] : legs) {
    if (to >= from) return IllegalMove("checkers move from higher points to lower ones");
    if (mover.on[from] == 0)
      return IllegalMove("there is no checker to move from " + PointText(from));
    if (from != kBar && mover.on[kBar] > 0)
      return IllegalMove("checkers on the bar must enter first");
    const int defenders = to == kOff ? 0 : before[1].on[Opposite(to)];
    if (defenders > 1) return IllegalMove(fmt::format("the opponent holds point {}", to));
    if (is_starred && defenders == 0)
      return IllegalMove("there is no blot to hit on " + PointText(to));
    mover.Shift(from, to);
    if (defenders == 1 && other.on[Opposite(to)] == 1) other.Shift(Opposite(to), kBar);
  }
  if (mover.on[kOff] > before[0].on[kOff] && mover.rearmost() > 6)
    return IllegalMove("bearing off needs every checker in the home board");
  return after;
}

absl::Status Misfit(const Sides& before, const Sides& written, Dice dice, const Play& legal) {
  int due = 0;
  for (const Step step : legal) due += step.die;
  const int moved = before[0].pips - written[0].pips;
  if (moved < due && (moved % dice.low == 0 || moved == dice.high))
    return IllegalMove("as many dice as possible must be played, and of two the higher");
  const bool bears_off = written[0].on[kOff] > before[0].on[kOff];
  return IllegalMove(fmt::format(
      "a roll of {} cannot do that: each die moves one checker that far, to an open point{}",
      DiceText(dice), bears_off ? ", and a higher die bears off only the rearmost checker" : ""));
}

}  // namespace

std::string DiceText(Dice dice) { return fmt::format("{}{}", dice.high, dice.low); }

std::optional<Dice> ParseDice(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char byte) {
    return std::string_view(" \t-,").find(byte) != std::string_view::npos;
  });
  if (digits.size() != 2 || digits.find_first_not_of("123456") != digits.npos) return std::nullopt;
  const auto [low, high] = std::minmax(digits[0], digits[1]);
  return Dice{static_cast<uint8_t>(high - '0'), static_cast<uint8_t>(low - '0')};
}

std::string PlayText(Sides sides, Play play) {
  const auto ends = [](Step step) { return std::pair(int{step.from}, step.to()); };
  std::ranges::sort(play, std::greater(), ends);
  std::string text;
  for (size_t i = 0; i < play.size() && play[i].die != 0;) {
    const Step step = play[i];
    const auto times = std::ranges::count(play, ends(step), ends);
    const int on_bar = sides[1].on[kBar];
    for (const size_t end = i + times; i < end; ++i) MakeStep(play[i], sides[0], sides[1]);
    text += fmt::format("{}{}/{}{}{}", text.empty() ? "" : " ", PointText(step.from),
                        PointText(step.to()), sides[1].on[kBar] > on_bar ? "*" : "",
                        times > 1 ? fmt::format("({})", times) : "");
  }
  return text.empty() ? std::string(kPass) : text;
}

absl::StatusOr<Play> ParsePlay(const Sides& sides, Dice dice, std::string_view text) {
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<Leg> legs, ParseLegs(text));
  LYCEUM_ASSIGN_OR_RETURN(const Sides written, Follow(sides, legs));
  Plays plays;
  ListPlays(sides, dice, plays);
  std::vector<Play> hitting_on_the_way;
  for (const Play& play : plays) {
    auto [mover, other] = sides;
    MakePlay(play, mover, other);
    if (mover.on != written[0].on) continue;
    if (other.on == written[1].on) return play;
    if ((other.blots() & ~written[1].blots()) == 0) hitting_on_the_way.push_back(play);
  }
  if (hitting_on_the_way.empty()) return Misfit(sides, written, dice, plays[0]);
  if (hitting_on_the_way.size() == 1) return hitting_on_the_way.front();
  return IllegalMove(fmt::format("it could be {} or {}", PlayText(sides, hitting_on_the_way[0]),
                                 PlayText(sides, hitting_on_the_way[1])));
}

}  // namespace lyceum::games::backgammon
