#include "services/applications/composer/critic.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "services/applications/composer/variants.h"
#include "services/core/file_frame.h"
#include "services/learning/neural/evaluator.h"
#include "services/learning/neural/network_archive.h"
#include "services/learning/neural/training.h"

namespace lyceum::composer::shipped {
std::string_view default_critic();
}  // namespace lyceum::composer::shipped

namespace lyceum::composer {
namespace {

using learning::ArchiveReader;
using learning::ArchiveWriter;

constexpr FileFrame kFrame = {.magic = "LYCEUM CRITIC\r\n\x1a",
                              .format = 1,
                              .reason = "INVALID_CRITIC",
                              .noun = "critic",
                              .maker = "lyceum critic rate"};
// With this many ratings, they count for half of a score.
constexpr double kRatingsForHalf = 5;
// These keep a feature that hardly varied in the lessons from swamping the others later.
constexpr float kLeastSpread = 0.02F;
constexpr float kMostSpreads = 6;

struct Lesson {
  Features features;
  float score;
};

struct Course {
  size_t hidden;
  size_t steps;
  float decay;
  float noise;  // In spreads.
};

constexpr Course kCraft = {.hidden = 32, .steps = 6000, .decay = 0.2F, .noise = 0.25F};
constexpr Course kTaste = {.hidden = 16, .steps = 600, .decay = 0.5F};

Features Standardised(Features features, const Ear& ear) {
  for (size_t i = 0; i < kFeatureCount; ++i) {
    features[i] =
        std::clamp((features[i] - ear.centre[i]) / ear.spread[i], -kMostSpreads, kMostSpreads);
  }
  return features;
}

double ScoreBy(const std::optional<Ear>& ear, const Features& features) {
  return ear ? learning::Evaluator(ear->network).Evaluate(Standardised(features, *ear))[1] : 0.5;
}

Ear Teach(const std::vector<Lesson>& lessons, Course course, uint64_t seed, Context& context) {
  Ear ear = {.network = learning::Network({{kFeatureCount, course.hidden, 2}}, seed)};
  const auto count = static_cast<double>(lessons.size());
  for (size_t i = 0; i < kFeatureCount; ++i) {
    double sum = 0;
    double squares = 0;
    for (const Lesson& lesson : lessons) sum += lesson.features[i];
    for (const Lesson& lesson : lessons) squares += std::pow(lesson.features[i] - sum / count, 2);
    ear.centre[i] = static_cast<float>(sum / count);
    ear.spread[i] = std::max(static_cast<float>(std::sqrt(squares / count)), kLeastSpread);
  }
  learning::PaddedMatrix chances(lessons.size(), 2);
  std::vector<uint32_t> all(lessons.size());
  std::iota(all.begin(), all.end(), 0);
  for (const uint32_t i : all) {
    chances.rows()[i][0] = 1 - lessons[i].score;
    chances.rows()[i][1] = lessons[i].score;
  }
  const auto write_inputs = [&](std::span<const uint32_t> chosen, learning::Rows inputs) {
    for (size_t i = 0; i < chosen.size(); ++i)
      std::ranges::copy(Standardised(lessons[chosen[i]].features, ear), inputs[i]);
  };
  constexpr size_t kBatch = 64;
  const size_t batches = (lessons.size() + kBatch - 1) / kBatch;
  learning::Train(
      ear.network, {.write_inputs = write_inputs, .chances = chances.rows()}, all, {},
      {.step = {.batch = kBatch, .decay = course.decay, .noise = course.noise, .seed = seed},
       .epochs = std::max<size_t>(course.steps / batches, 5),
       .rate = 0.01F},
      context);
  return ear;
}

void SaveEar(const std::optional<Ear>& ear, ArchiveWriter& writer) {
  if (!ear) return;
  writer.Put(ear->centre);
  writer.Put(ear->spread);
  learning::SaveNetwork(ear->network, writer);
}

Features LoadFeatures(ArchiveReader& reader, float least) {
  Features features;
  for (float& value : features) {
    value = reader.Get<float>();
    reader.Require(value >= least);
  }
  return features;
}

std::optional<Ear> LoadEar(ArchiveReader& reader) {
  const Features centre = LoadFeatures(reader, 0);
  const Features spread = LoadFeatures(reader, kLeastSpread);
  std::optional<learning::Network> network = learning::LoadNetwork(reader);
  if (!network ||
      !reader.Require(network->input_count() == kFeatureCount && network->output_count() == 2))
    return std::nullopt;
  return Ear{centre, spread, *std::move(network)};
}

}  // namespace

absl::StatusOr<Critic> Critic::Load(const SourceText& file) {
  LYCEUM_ASSIGN_OR_RETURN(const std::string_view body, kFrame.BodyOf(file));
  ArchiveReader reader(body);
  Critic critic;
  critic.craft_ = LoadEar(reader);
  critic.ratings_.resize(reader.GetCount(sizeof(Rating)));
  for (Rating& rating : critic.ratings_) {
    rating = {LoadFeatures(reader, 0), reader.Get<uint32_t>()};
    reader.Require(rating.stars >= 1 && rating.stars <= kMostStars);
  }
  if (!critic.ratings_.empty()) critic.taste_ = LoadEar(reader);
  if (!reader.Require(reader.at_end())) return kFrame.Refusal(file, "the critic is damaged");
  return critic;
}

const absl::StatusOr<Critic>& Critic::Shipped() {
  static const absl::StatusOr<Critic> critic =
      Load({"the built-in critic", std::string(shipped::default_critic())});
  return critic;
}

std::string Critic::Save() const {
  ArchiveWriter writer;
  SaveEar(craft_, writer);
  writer.PutArray(ratings_);
  SaveEar(taste_, writer);
  return kFrame.Around(writer.bytes());
}

void Critic::Study(std::span<const Tune> tunes, uint64_t seed, Context& context) {
  // Targets short of certainty keep scores apart, so that good tunes can still be ranked.
  constexpr float kDoubt = 0.02F;
  constexpr int kMostFaults = 9;
  Random random(seed);
  std::vector<Lesson> lessons;
  for (const Tune& tune : tunes) {
    if (context.ShouldStop(20000 * tune.bars.size()) ||
        !context.FitsInMemory(lessons.size() * 4 * sizeof(Lesson)))
      return;
    const Features good = FeaturesOf(tune);
    const auto contrast = [&](const Tune& bad) {
      lessons.insert(lessons.end(), {{good, 1 - kDoubt}, {FeaturesOf(bad), kDoubt}});
    };
    std::vector<Variant> variants = RuleBreakingVariants(tune, random);
    for (const Variant& variant : variants) contrast(variant.tune);
    // A network that never heard several faults at once might take them to cancel out.
    for (int faults = 2; faults <= kMostFaults; ++faults) {
      variants = RuleBreakingVariants(variants[random.Below(variants.size())].tune, random);
      if (faults % 3 == 0) contrast(variants[random.Below(variants.size())].tune);
    }
  }
  craft_ = Teach(lessons, kCraft, seed, context);
}

absl::Status Critic::Learn(std::span<const Rating> ratings, uint64_t seed, Context& context) {
  std::map<Features, uint32_t> latest;
  for (const Rating& rating : ratings_) latest[rating.features] = rating.stars;
  for (const Rating& rating : ratings) {
    if (rating.stars < 1 || rating.stars > kMostStars) {
      return BadInput("INVALID_RATING", fmt::format("a rating is from 1 to {} stars, not {}",
                                                    kMostStars, rating.stars));
    }
    latest[rating.features] = rating.stars;
  }
  if (latest.size() > kMaxRatings)
    return BadInput("INVALID_RATING", fmt::format("a critic keeps {} ratings", kMaxRatings));
  ratings_.clear();
  std::vector<Lesson> lessons;
  for (const auto& [features, stars] : latest) {
    ratings_.push_back({features, stars});
    lessons.push_back({features, (static_cast<float>(stars) - 0.5F) / kMostStars});
  }
  if (!lessons.empty()) taste_ = Teach(lessons, kTaste, seed, context);
  return absl::OkStatus();
}

double Critic::Score(const Features& features) const {
  const auto count = static_cast<double>(ratings_.size());
  return std::lerp(ScoreBy(craft_, features), ScoreBy(taste_, features),
                   count / (count + kRatingsForHalf));
}

}  // namespace lyceum::composer
