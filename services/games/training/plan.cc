#include "services/games/training/plan.h"

#include <fmt/core.h>

#include "services/games/training/compiled_model.h"

namespace lyceum::games {
namespace {

using Form = OptionSpec::Form;

constexpr OptionSpec Whole(std::string_view name, std::string_view help, uint64_t usual,
                           uint64_t min, uint64_t max) {
  return {.name = name, .help = help, .default_value = usual, .max = max, .min = min};
}

constexpr OptionSpec Share(std::string_view name, std::string_view help, std::string_view usual) {
  return {.name = name, .help = help, .form = Form::kReal, .default_text = usual};
}

constexpr std::array<std::string_view, 2> kUpdates = {"rounds", "online"};

constexpr OptionSpec kGames =
    Whole("games", "games of self-play, those of a resumed model included", 10'000, 1, 1e12);
constexpr OptionSpec kLayers{.name = "layers",
                             .help = "units in each hidden layer",
                             .max = kMostUnits,
                             .form = Form::kWholeList,
                             .default_text = "128,16",
                             .min = 1};
constexpr OptionSpec kUpdate{
    .name = "update",
    .help = "learn from each round of finished games, or online with eligibility traces",
    .choices = kUpdates};
constexpr OptionSpec kLambda =
    Share("lambda", "0 learns from the next position, and 1 from the result", "0.7");
constexpr OptionSpec kDiscount = Share("discount", "what a payoff keeps for each turn's wait", "1");
constexpr OptionSpec kRate =
    Share("rate", "the first learning rate; 0.002 in rounds, and 0.05 online", "auto");
constexpr OptionSpec kFinalRate =
    Share("final-rate", "the share of the rate that is left at the last game", "0.01");
constexpr OptionSpec kDecay = Share("decay", "in rounds, AdamW's decay of the weights", "0");
constexpr OptionSpec kRound{.name = "round",
                            .help = "games in a round; a 500th of all, from 8 to 256",
                            .max = 10'000,
                            .default_text = OptionSpec::kAutomatic,
                            .min = 1};
constexpr OptionSpec kBatch = Whole("batch", "in rounds, positions in a step", 128, 1, 65'536);
constexpr OptionSpec kPasses = Whole("passes", "how often a round is learnt", 1, 1, 100);
constexpr OptionSpec kLookAhead = Whole("look-ahead", "the depth of each move's search", 1, 1, 12);
constexpr OptionSpec kExplore =
    Share("explore", "how often a move is picked among the best few", "0.1");
constexpr OptionSpec kCandidates = Whole("candidates", "how many those are", 3, 1, 100);
constexpr OptionSpec kRandom = Share("random", "how often a move is random", "0.01");
constexpr OptionSpec kLateRandom =
    Share("late-random", "what is added to that, evenly, by the 100th turn", "0.02");
constexpr OptionSpec kOpening =
    Whole("opening", "a game starts with up to so many random moves", 2, 0, 1000);
constexpr OptionSpec kEndgames =
    Share("endgames", "the share of games that start late in a random game", "0");
constexpr OptionSpec kLongest =
    Whole("longest", "turns after which a game is cut off and judged", 500, 1, 10'000);
constexpr OptionSpec kCurvePoints =
    Whole("curve-points", "matches in the learning curve", 10, 0, 1000);
constexpr OptionSpec kCurvePairs =
    Whole("curve-pairs", "pairs of games in each of them", 100, 1, 50'000);
constexpr OptionSpec kOwnCurve =
    Whole("own-curve", "set once a player or an opponent has been given for them", 0, 0, 1);

}  // namespace

float TrainingPlan::RateAt(uint64_t played) const {
  const auto done = static_cast<float>(static_cast<double>(played) / static_cast<double>(games));
  return rate * (1 - done * (1 - final_rate_share));
}

const Description& TrainerDescription() {
  static const Description description = {
      "td",
      "TD(lambda) by self-play. A game may have other defaults; see 'lyceum game model'.",
      {kGames,     kLayers,      kUpdate,     kLambda,     kDiscount, kRate,
       kFinalRate, kDecay,       kRound,      kBatch,      kPasses,   kLookAhead,
       kExplore,   kCandidates,  kRandom,     kLateRandom, kOpening,  kEndgames,
       kLongest,   kCurvePoints, kCurvePairs, kOwnCurve}};
  return description;
}

absl::StatusOr<TrainingPlan> MakePlan(const OptionTexts& given) {
  LYCEUM_ASSIGN_OR_RETURN(const OptionValues options,
                          OptionValues::Parse(TrainerDescription(), given));
  const auto real = [&](const OptionSpec& option) {
    return static_cast<float>(options.GetReal(option));
  };
  const uint64_t games = options.Get(kGames);
  const bool is_online = options.Get(kUpdate) == 1;
  const float usual_rate = is_online ? 0.05F : 0.002F;
  TrainingPlan plan{.games = games,
                    .layers = options.GetList(kLayers),
                    .is_online = is_online,
                    .lambda = real(kLambda),
                    .discount = real(kDiscount),
                    .rate = options.Has(kRate) ? real(kRate) : usual_rate,
                    .final_rate_share = real(kFinalRate),
                    .decay = real(kDecay),
                    .round = options.Has(kRound) ? options.Get(kRound)
                                                 : std::clamp<uint64_t>(games / 500, 8, 256),
                    .batch = options.Get(kBatch),
                    .passes = options.Get(kPasses),
                    .curve_points = std::min(options.Get(kCurvePoints), games),
                    .curve_pairs = static_cast<int>(options.Get(kCurvePairs)),
                    .self_play = {.look_ahead = static_cast<int>(options.Get(kLookAhead)),
                                  .opening_moves = options.Get(kOpening),
                                  .longest = options.Get(kLongest),
                                  .endgame_share = real(kEndgames),
                                  .explore_share = real(kExplore),
                                  .candidates = options.Get(kCandidates),
                                  .random_share = real(kRandom),
                                  .late_random_share = real(kLateRandom)}};
  if (plan.layers.empty() || plan.layers.size() > kMostHiddenLayers) {
    return BadInput("INVALID_OPTION",
                    fmt::format("option 'layers' takes 1 to {} numbers", kMostHiddenLayers));
  }
  return plan;
}

}  // namespace lyceum::games
