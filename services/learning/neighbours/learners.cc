#include "services/learning/neighbours/learners.h"

#include <fmt/core.h>

#include "services/core/text.h"
#include "services/learning/data/scaling.h"
#include "services/learning/neighbours/point_set.h"

namespace lyceum::learning {
namespace {

// The numbers are stored.
enum class Weights : uint8_t { kEqual, kDistance };

constexpr std::array<std::string_view, 2> kWeightNames = {"equal", "distance"};
constexpr std::array<std::string_view, 3> kScalingNames = {"standard", "range", "none"};

constexpr OptionSpec kCount{
    .name = "k", .help = "how many neighbours vote", .default_value = 5, .max = 10'000, .min = 1};
constexpr OptionSpec kWeights{.name = "weights",
                              .help = "equal votes, or each divided by its distance",
                              .default_value = static_cast<uint64_t>(Weights::kDistance),
                              .max = kWeightNames.size() - 1,
                              .choices = kWeightNames};
constexpr OptionSpec kScaling{.name = "scaling",
                              .help = "how numbers are brought to one scale",
                              .default_value = static_cast<uint64_t>(Scaling::Method::kRange),
                              .max = kScalingNames.size() - 1,
                              .choices = kScalingNames};

struct Examples {
  Scaling scaling;
  std::vector<uint32_t> labels;
  PointSet points;
};

class NeighbourVote : public Predictor {
 public:
  NeighbourVote(Examples examples, size_t k, Weights weights)
      : examples_(std::move(examples)), k_(k), weights_(weights) {}

  void Predict(const Dataset& data, size_t first_row, MatrixRef out) const override {
    // Enough to hide the reading of the points, and few enough to stay in the cache.
    constexpr size_t kRowsAtOnce = 96;
    const auto row_count = static_cast<size_t>(out.rows());
    const size_t width = examples_.points.dimensions();
    std::vector<float> queries(std::min(kRowsAtOnce, row_count) * width);
    for (size_t done = 0; done < row_count; done += kRowsAtOnce) {
      const size_t count = std::min(kRowsAtOnce, row_count - done);
      for (size_t i = 0; i < count; ++i)
        examples_.scaling.Apply(RowOf(data.values, first_row + done + i),
                                queries.data() + i * width);
      const std::vector<Neighbour> nearest = examples_.points.Nearest(queries.data(), count, k_);
      for (size_t i = 0; i < count; ++i)
        Vote(std::span(nearest).subspan(i * k_, k_), RowOf(out, done + i));
    }
  }

  void Save(ArchiveWriter& writer) const override {
    writer.Put<uint32_t>(k_);
    writer.Put(weights_);
    examples_.scaling.Save(writer);
    writer.PutArray(examples_.labels);
    Matrix inputs(examples_.points.size(), examples_.points.dimensions());
    for (size_t row = 0; row < examples_.points.size(); ++row)
      examples_.points.Get(row, RowOf(inputs, row));
    writer.PutMatrix(inputs);
  }

  std::string Summary() const override {
    return fmt::format("{} among {}", Counted(k_, "nearest neighbour"),
                       Counted(examples_.labels.size(), "row"));
  }

 private:
  // Next to the vote of the nearest, so that those at no distance outvote all others.
  float VoteOf(const Neighbour& neighbour, const Neighbour& nearest) const {
    if (weights_ == Weights::kEqual || neighbour.squared_distance == nearest.squared_distance)
      return 1;
    return std::sqrt(nearest.squared_distance / neighbour.squared_distance);
  }

  void Vote(std::span<const Neighbour> neighbours, std::span<float> shares) const {
    std::ranges::fill(shares, 0.0F);
    float total = 0;
    for (const Neighbour& neighbour : neighbours) {
      const float vote = VoteOf(neighbour, neighbours.front());
      shares[examples_.labels[neighbour.point]] += vote;
      total += vote;
    }
    for (float& share : shares) share /= total;
  }

  Examples examples_;
  size_t k_;
  Weights weights_;
};

absl::StatusOr<Trained> Train(const Dataset& data, const OptionValues& options, Context& context) {
  Scaling scaling = Scaling::Fit(data, static_cast<Scaling::Method>(options.Get(kScaling)));
  std::vector<float> inputs(scaling.input_count());
  if (!context.FitsInMemory(data.size() * inputs.size() * sizeof(float))) return Trained();
  PointSet points(data.size(), inputs.size());
  for (size_t row = 0; row < data.size(); ++row) {
    if (context.ShouldStop(inputs.size())) return Trained();
    scaling.Apply(RowOf(data.values, row), inputs.data());
    points.Set(row, inputs);
  }
  return Trained{.predictor = std::make_unique<NeighbourVote>(
                     Examples{std::move(scaling), data.labels, std::move(points)},
                     std::min<size_t>(options.Get(kCount), data.size()),
                     static_cast<Weights>(options.Get(kWeights)))};
}

std::unique_ptr<Predictor> Load(ArchiveReader& reader, const Schema& schema) {
  const size_t k = reader.Get<uint32_t>();
  const Weights weights = reader.GetEnum(Weights::kDistance);
  Scaling scaling = Scaling::Load(reader, schema);
  std::vector<uint32_t> labels = reader.GetArray<uint32_t>();
  const Matrix inputs = reader.GetMatrix();
  reader.Require(k >= kCount.min && k <= kCount.max && k <= labels.size());
  reader.Require(std::cmp_equal(inputs.rows(), labels.size()) &&
                 std::cmp_equal(inputs.cols(), scaling.input_count()));
  if (!reader.ok() || !reader.Require(std::ranges::max(labels) < schema.class_count()))
    return nullptr;
  PointSet points(labels.size(), scaling.input_count());
  for (size_t row = 0; row < labels.size(); ++row) points.Set(row, RowOf(inputs, row));
  return std::make_unique<NeighbourVote>(
      Examples{std::move(scaling), std::move(labels), std::move(points)}, k, weights);
}

}  // namespace

LearnerEntry NeighboursLearner() {
  return {
      .description = {"knn", "a vote of the nearest training rows", {kCount, kWeights, kScaling}},
      .train = Train,
      .load = Load};
}

}  // namespace lyceum::learning
