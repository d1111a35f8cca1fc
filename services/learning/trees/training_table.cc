#include "services/learning/trees/training_table.h"

#include <cmath>

#include "services/learning/data/dataset.h"

namespace lyceum::learning {
namespace {

// A cache line of each row at a time.
constexpr size_t kFeaturesAtOnce = 16;

void FindFewValues(std::span<const float> values, TableColumn& column) {
  // Values that were met before, by a hash of their bits, to save most searches.
  constexpr int kHashBits = 8;
  std::array<float, 1 << kHashBits> met;
  met.fill(values.front());
  std::vector<float> few = {values.front()};
  for (const float value : values) {
    float& slot = met[std::bit_cast<uint32_t>(value) * 0x9e3779b1 >> (32 - kHashBits)];
    if (slot == value) continue;
    slot = value;
    if (!Contains(few, value)) few.push_back(value);
    if (few.size() > kCutCount) return;
  }
  std::ranges::sort(few);
  few.resize(kCutCount, few.back());
  std::ranges::copy(few, column.few_values.begin());
  column.has_few_values = true;
}

TableColumn Survey(std::span<float> values) {
  constexpr float kLeastRange = 1e-30;
  TableColumn column{.values = values.data()};
  const Eigen::Map<Eigen::ArrayXf> array(values.data(), static_cast<Eigen::Index>(values.size()));
  float most = array.maxCoeff();
  if (most == kMissing) {
    column.missing = kMissing;
    most = (array == kMissing).select(-kMissing, array).maxCoeff();
  }
  column.inverse_range = 1 / std::max(most - array.minCoeff(), kLeastRange);
  FindFewValues(values, column);
  return column;
}

}  // namespace

TrainingTable::TrainingTable(const Dataset& data, bool needs_entropy, Context& context)
    : schema_(*data.schema), twins_(schema_.features.size()) {
  if (!context.FitsInMemory(2 * sizeof(float) * data.values.size())) return;
  const auto by_class = JaggedArray<uint32_t>::Grouped(schema_.class_count(), [&](auto add) {
    for (uint32_t row = 0; row < data.size(); ++row) add(data.labels[row], row);
  });
  sources_.assign(by_class.values().begin(), by_class.values().end());
  for (const uint32_t source : sources_) labels_.push_back(data.labels[source]);
  for (size_t n = 0; needs_entropy && n <= size(); ++n)
    n_log_n_.push_back(n == 0 ? 0 : static_cast<float>(n * std::log2(n)));

  const size_t width = schema_.features.size();
  for (size_t first = 0; first < width; first += kFeaturesAtOnce) {
    if (context.ShouldStop(size() * kFeaturesAtOnce)) return;
    const size_t end = std::min(width, first + kFeaturesAtOnce);
    while (values_.size() < end) values_.emplace_back(size());
    for (size_t row = 0; row < size(); ++row) {
      const std::span<const float> source = RowOf(data.values, sources_[row]);
      for (size_t feature = first; feature < end; ++feature)
        values_[feature][row] = std::isnan(source[feature]) ? kMissing : source[feature];
    }
    for (size_t feature = first; feature < end; ++feature) {
      TableColumn& column = columns_.emplace_back(Survey(values_[feature]));
      column.feature = feature;
      column.is_category = schema_.features[feature].is_category();
    }
  }
  for (size_t feature = 0; feature < width; ++feature) {
    if (columns_[feature].missing != 0 && !columns_[feature].is_category) AddTwin(feature);
  }
}

void TrainingTable::AddTwin(size_t feature) {
  std::vector<float> values = values_[feature];
  std::ranges::replace(values, kMissing, -kMissing);
  TableColumn twin = columns_[feature];
  twin.values = values_.emplace_back(std::move(values)).data();
  twin.missing = -kMissing;
  std::ranges::replace(twin.few_values, kMissing, -kMissing);
  std::ranges::sort(twin.few_values);
  twins_[feature] = columns_.size();
  columns_.push_back(twin);
}

}  // namespace lyceum::learning
