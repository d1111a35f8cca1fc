// From options and SGF to a state.
#include <fmt/core.h>

#include <cmath>

#include "absl/strings/numbers.h"
#include "services/games/go/go.h"
#include "services/games/go/sgf.h"

namespace lyceum::games {
namespace {

using go::kBlack;
using go::kPass;
using go::kWhite;
using go::SgfError;
using go::SgfLine;
using go::SgfValue;
using Set = Go::Stones::Set;
using OpenGo = Opened<Go, Go::State>;

constexpr std::array<std::string_view, 2> kPolicies = {"patterns", "light"};
constexpr OptionSpec kSize{.name = "size",
                           .help = "Lines on the board",
                           .default_value = 9,
                           .max = go::kMaxSize,
                           .min = go::kMinSize};
constexpr OptionSpec kKomi{.name = "komi",
                           .help = "Points for White: 7.5, or 0.5 with a handicap",
                           .max = 361,
                           .form = OptionSpec::Form::kReal,
                           .default_text = OptionSpec::kAutomatic};
constexpr OptionSpec kHandicap{.name = "handicap",
                               .help = "Black stones on the usual points, after which White moves",
                               .max = 9};
constexpr OptionSpec kPlayouts{
    .name = "playouts", .help = "How mcts finishes a game", .choices = kPolicies};

bool IsMove(std::string_view name) { return name == "B" || name == "W"; }
bool IsSetup(std::string_view name) { return name == "AB" || name == "AW" || name == "AE"; }
bool IsWanted(std::string_view name) {
  return IsMove(name) || IsSetup(name) || name == "PL" || name == "GM" || name == "SZ" ||
         name == "KM" || name == "HA" || name == "AP";
}

// The fixed placement of the Go Text Protocol.
absl::StatusOr<Set> HandicapStones(const Go& game, int count) {
  const int size = game.grid().size;
  const int most = size < 7 ? 1 : (size == 7 || size % 2 == 0 ? 4 : 9);
  if (count > most) {
    return BadInput("INVALID_OPTION",
                    fmt::format("a board of {} lines has room for a handicap of {}", size, most));
  }
  const int low = size < 12 ? 2 : 3;
  const int high = size - 1 - low;
  const int middle = size / 2;
  const std::array<std::pair<int, int>, 8> places = {{{high, low},
                                                      {low, high},
                                                      {low, low},
                                                      {high, high},
                                                      {middle, low},
                                                      {middle, high},
                                                      {high, middle},
                                                      {low, middle}}};
  const bool has_center = count > 4 && count % 2 == 1;
  Set stones = has_center ? Set::Of(game.grid().At(middle, middle)) : Set();
  for (const auto& [row, column] : std::span(places).first(count - (has_center ? 1 : 0)))
    stones |= Set::Of(game.grid().At(row, column));
  return stones;
}

// The Fox server writes hundredths, and under Chinese rules of stones, which are two points each:
// KM[650] is 6.5, and KM[375] is 7.5.
double InPoints(double komi, bool is_from_fox) {
  if (std::fmod(komi, 25) != 0 || std::abs(komi) > 1000) return komi;
  if (std::abs(komi) <= 361 && !is_from_fox) return komi;
  return komi / (std::fmod(komi, 50) == 0 ? 100 : 50);
}

// What the game does not say comes from the options.
absl::StatusOr<Go::Terms> ReadTerms(const SgfLine& line, const OptionValues& options,
                                    int usual_size) {
  Go::Terms terms{.size = options.Has(kSize) ? static_cast<int>(options.Get(kSize)) : usual_size,
                  .has_light_playouts = options.Get(kPlayouts) == 1};
  std::optional<double> komi;
  if (options.Has(kKomi)) komi = options.GetReal(kKomi);
  const bool is_from_fox = std::ranges::any_of(
      line, [](const SgfValue& value) { return value.name == "AP" && value.text == "foxwq"; });
  for (const SgfValue& value : line) {
    std::string text(value.text);
    if (value.name == "KM") std::ranges::replace(text, ',', '.');
    const std::string width = text.substr(0, text.find(':'));
    if (value.name == "SZ" && text == fmt::format("{0}:{0}", width)) text = width;
    if (value.name == "GM" && text != "1")
      return SgfError(value.at, "this is not Go, which is GM[1]");
    if (value.name == "SZ" && (!absl::SimpleAtoi(text, &terms.size) || terms.size < go::kMinSize ||
                               terms.size > go::kMaxSize)) {
      return SgfError(value.at, "a board is square, with 5 to 19 lines");
    }
    if (text.empty()) continue;
    if (value.name == "KM") {
      const bool is_number = absl::SimpleAtod(text, &komi.emplace()) && !std::isnan(*komi);
      komi = InPoints(*komi, is_from_fox);
      if (!is_number || std::abs(*komi) > 361)
        return SgfError(value.at, "komi is a number from -361 to 361, like 7.5");
    }
    if (value.name == "HA" && (!absl::SimpleAtoi(text, &terms.handicap) || terms.handicap < 0))
      return SgfError(value.at, "a handicap is a number of stones");
  }
  const bool has_stones = std::ranges::any_of(
      line, [](const SgfValue& value) { return IsMove(value.name) || IsSetup(value.name); });
  if (terms.handicap == 0 && !has_stones) terms.handicap = static_cast<int>(options.Get(kHandicap));
  terms.komi = komi.value_or(terms.handicap > 0 ? 0.5 : 7.5);
  return terms;
}

// Plays through the main line of an SGF game.
class Replayer {
 public:
  explicit Replayer(const Go::Terms& terms) : game_(terms) {}

  absl::StatusOr<OpenGo> Run(const SgfLine& line) {
    for (const SgfValue& value : line) {
      if (IsMove(value.name)) LYCEUM_RETURN_IF_ERROR(Play(value));
      if (IsSetup(value.name)) LYCEUM_RETURN_IF_ERROR(SetUp(value));
      if (value.name == "PL") LYCEUM_RETURN_IF_ERROR(SetTurn(value));
    }
    LYCEUM_RETURN_IF_ERROR(CheckSetup());
    if (state_.plies == 0 && game_.terms().handicap >= 2) {
      if (state_.stones.Empty(game_.grid()) == game_.grid().all && !is_turn_given_) {
        LYCEUM_ASSIGN_OR_RETURN(state_.stones.of[kBlack],
                                HandicapStones(game_, game_.terms().handicap));
        state_.ever = state_.stones;
      }
      if (!is_turn_given_) state_.to_move = kWhite;
    }
    return OpenGo{game_, state_};
  }

 private:
  absl::StatusOr<go::Point> PointOf(const SgfValue& value, std::string_view text) const {
    const int size = game_.grid().size;
    const auto is_inside = [&](char letter) { return letter >= 'a' && letter < 'a' + size; };
    if (text.size() == 2 && is_inside(text[0]) && is_inside(text[1]))
      return game_.grid().At(text[1] - 'a', text[0] - 'a');
    return SgfError(value.at, fmt::format("a point is two letters from a to {:c}", 'a' + size - 1));
  }

  absl::Status Play(const SgfValue& value) {
    LYCEUM_RETURN_IF_ERROR(CheckSetup());
    if (state_.plies == Go::kLongestGame)
      return SgfError(value.at, "a game ends after 2,000 moves");
    Go::Move move{kPass, static_cast<int16_t>(value.name == "B" ? kBlack : kWhite)};
    if (!value.text.empty() && value.text != "tt") {
      LYCEUM_ASSIGN_OR_RETURN(move.point, PointOf(value, value.text));
    }
    if (const std::string_view objection = game_.Objection(state_, move); !objection.empty())
      return SgfError(value.at, fmt::format("move {}: {}", state_.plies + 1, objection));
    state_ = game_.After(state_, move);
    return absl::OkStatus();
  }

  // The game starts afresh from the changed board.
  absl::Status SetUp(const SgfValue& value) {
    const size_t colon = value.text.find(':');
    LYCEUM_ASSIGN_OR_RETURN(const go::Point from, PointOf(value, value.text.substr(0, colon)));
    LYCEUM_ASSIGN_OR_RETURN(const go::Point to, PointOf(value, value.text.substr(colon + 1)));
    const auto& grid = game_.grid();
    const auto [top, bottom] = std::minmax({grid.RowOf(from), grid.RowOf(to)});
    const auto [left, right] = std::minmax({grid.ColumnOf(from), grid.ColumnOf(to)});
    Set points;
    for (int row = top; row <= bottom; ++row) {
      for (int column = left; column <= right; ++column)
        lyceum::Set(points.words, grid.At(row, column));
    }
    Go::Stones stones = state_.stones;
    for (Set& set : stones.of) set -= points;
    if (value.name != "AE") stones.of[value.name == "AB" ? kBlack : kWhite] |= points;
    is_turn_given_ = is_turn_given_ || state_.plies > 0;
    state_ = {.stones = stones, .ever = stones, .to_move = state_.to_move};
    unchecked_setup_ = &value;
    return absl::OkStatus();
  }

  absl::Status CheckSetup() {
    const SgfValue* setup = std::exchange(unchecked_setup_, nullptr);
    if (setup == nullptr) return absl::OkStatus();
    for (const Set& chains : state_.stones.of) {
      const Set smothered = state_.stones.Smothered(game_.grid(), chains);
      if (smothered.empty()) continue;
      const Go::Move stone{static_cast<int16_t>(smothered.First()),
                           static_cast<int16_t>(state_.to_move)};
      return SgfError(setup->at,
                      fmt::format("the stone at {} has no liberty", game_.MoveText(state_, stone)));
    }
    return absl::OkStatus();
  }

  // It also resumes a game that two passes have ended.
  absl::Status SetTurn(const SgfValue& value) {
    if (!IsMove(value.text)) return SgfError(value.at, "the player to move is B or W");
    const go::Color color = value.text == "B" ? kBlack : kWhite;
    if (color != state_.to_move || state_.passes == 2) state_.passes = 0;
    state_.to_move = color;
    is_turn_given_ = true;
    return absl::OkStatus();
  }

  Go game_;
  Go::State state_;
  bool is_turn_given_ = false;
  const SgfValue* unchecked_setup_ = nullptr;
};

absl::StatusOr<OpenGo> Replay(const SgfLine& line, const OptionValues& options, int usual_size) {
  LYCEUM_ASSIGN_OR_RETURN(const Go::Terms terms, ReadTerms(line, options, usual_size));
  return Replayer(terms).Run(line);
}

}  // namespace

Description Go::Describe() {
  return {"go",
          "Go with area scoring and positional superko. A position is an SGF game, like "
          "'(;SZ[9];B[ee])', and a move is like 'C3' or 'pass'. Options supply what the SGF omits.",
          {kSize, kKomi, kHandicap, kPlayouts}};
}

absl::StatusOr<OpenGo> Go::Open(const Setup& setup) {
  if (setup.position.empty()) return Replay({}, setup.options, kSize.default_value);
  const SourceText source{"position", std::string(setup.position)};
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<SgfLine> games, go::ReadSgf(source, IsWanted));
  if (games.size() > 1)
    return IllegalPosition(fmt::format("a position is one game, and this has {}", games.size()));
  return Replay(games.front(), setup.options, go::kMaxSize);
}

absl::StatusOr<std::vector<Record>> Go::ReadRecords(const SourceText& source) {
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<SgfLine> games, go::ReadSgf(source, IsWanted));
  std::vector<Record> records;
  for (const SgfLine& line : games) {
    LYCEUM_ASSIGN_OR_RETURN(const OpenGo last, Replay(line, {}, go::kMaxSize));
    records.push_back(last.game.RecordOf(last.state));
  }
  return records;
}

}  // namespace lyceum::games
