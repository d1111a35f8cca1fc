#include "services/learning/data/scaling.h"

#include <numeric>

namespace lyceum::learning {
namespace {

// Keeps a wild value in a new row from overflowing a model's sums.
constexpr float kLargestInput = 1e9;

// For each column, over the values that are there.
struct Moments {
  Eigen::ArrayXd count, mean, deviation, least, most;
};

Moments MomentsOf(const Matrix& values) {
  const Eigen::Index width = values.cols();
  const Eigen::ArrayXd zero = Eigen::ArrayXd::Zero(width);
  Moments moments{zero, zero, zero, zero, zero};
  // Sums are of the distance from a value of the column, so that squares do not cancel.
  Eigen::ArrayXf anchor = Eigen::ArrayXf::Zero(width);
  for (Eigen::Index column = 0; column < width; ++column) {
    Eigen::Index row = 0;
    while (row < values.rows() && std::isnan(values(row, column))) ++row;
    if (row < values.rows()) anchor[column] = values(row, column);
  }
  Eigen::ArrayXf least = anchor;
  Eigen::ArrayXf most = anchor;
  Eigen::ArrayXi count = Eigen::ArrayXi::Zero(width);
  Eigen::ArrayXf known(width);
  for (Eigen::Index row = 0; row < values.rows(); ++row) {
    const float* const raw = RowOf(values, row).data();
    for (Eigen::Index column = 0; column < width; ++column) {
      const float stand_in = anchor[column];
      const bool is_missing = std::isnan(raw[column]);
      known[column] = is_missing ? stand_in : raw[column];
      count[column] += is_missing ? 0 : 1;
    }
    least = least.min(known);
    most = most.max(known);
    for (Eigen::Index column = 0; column < width; ++column) {
      const double distance = static_cast<double>(known[column]) - anchor[column];
      moments.mean[column] += distance;
      moments.deviation[column] += distance * distance;
    }
  }
  moments.count = count.cast<double>();
  moments.mean /= moments.count.max(1);
  moments.deviation =
      (moments.deviation / moments.count.max(1) - moments.mean.square()).max(0).sqrt();
  moments.mean += anchor.cast<double>();
  moments.least = least.cast<double>();
  moments.most = most.cast<double>();
  return moments;
}

std::vector<uint32_t> CommonValues(const Dataset& data, uint32_t column) {
  std::vector<uint32_t> counts(data.schema->features[column].categories.size());
  for (const float value : data.values.col(column)) {
    if (!std::isnan(value)) ++counts[static_cast<size_t>(value)];
  }
  std::vector<uint32_t> values(counts.size());
  std::iota(values.begin(), values.end(), 0);
  std::erase_if(values, [&](uint32_t value) { return counts[value] == 0; });
  std::ranges::stable_sort(values, std::greater(), [&](uint32_t value) { return counts[value]; });
  values.resize(std::min(values.size(), Scaling::kMostInputsPerCategory));
  std::ranges::sort(values);
  return values;
}

}  // namespace

Scaling Scaling::Fit(const Dataset& data, Method method) {
  constexpr double kLeastSpread = 1e-30;
  const Moments moments = MomentsOf(data.values);
  Scaling scaling;
  for (uint32_t column = 0; column < data.schema->features.size(); ++column) {
    if (data.schema->features[column].is_category()) {
      scaling.categories_.push_back({.column = column, .kept = CommonValues(data, column)});
      continue;
    }
    double centre = 0;
    double spread = 1;
    if (method == Method::kStandard) {
      centre = moments.mean[column];
      spread = moments.deviation[column];
    } else if (method == Method::kRange) {
      centre = moments.least[column];
      spread = moments.most[column] - centre;
    }
    // Nothing is known about a column that never varied, so it must not sway a prediction.
    const double factor = spread > kLeastSpread ? 1 / spread : 0;
    scaling.centres_.push_back(static_cast<float>(centre));
    scaling.factors_.push_back(static_cast<float>(factor));
    scaling.fillers_.push_back(static_cast<float>((moments.mean[column] - centre) * factor));
    if (moments.count[column] < static_cast<double>(data.size()))
      scaling.marked_columns_.push_back(column);
  }
  scaling.LayOut(*data.schema);
  return scaling;
}

void Scaling::LayOut(const Schema& schema) {
  for (uint32_t column = 0; column < schema.features.size(); ++column) {
    if (!schema.features[column].is_category()) number_columns_.push_back(column);
  }
  input_count_ = number_columns_.size() + marked_columns_.size();
  for (Category& category : categories_) {
    category.input_of.assign(schema.features[category.column].categories.size(), -1);
    for (const uint32_t value : category.kept)
      category.input_of[value] = static_cast<int32_t>(input_count_++);
  }
}

void Scaling::Apply(std::span<const float> values, float* inputs) const {
  const size_t numbers = number_columns_.size();
  const float* raw = values.data();
  if (!categories_.empty()) {
    for (size_t i = 0; i < numbers; ++i) inputs[i] = values[number_columns_[i]];
    raw = inputs;
  }
  for (size_t i = 0; i < numbers; ++i) {
    const float filler = fillers_[i];
    float input = (raw[i] - centres_[i]) * factors_[i];
    input = std::isnan(input) ? filler : input;
    input = input < kLargestInput ? input : kLargestInput;
    inputs[i] = input > -kLargestInput ? input : -kLargestInput;
  }
  float* next = inputs + numbers;
  for (const uint32_t column : marked_columns_) *next++ = std::isnan(values[column]) ? 1 : 0;
  std::fill(next, inputs + input_count_, 0);
  for (const Category& category : categories_) {
    const float value = values[category.column];
    const int32_t input = std::isnan(value) ? -1 : category.input_of[static_cast<size_t>(value)];
    if (input >= 0) inputs[input] = 1;
  }
}

Matrix Scaling::Apply(const Dataset& data) const {
  Matrix inputs(data.size(), input_count_);
  for (size_t row = 0; row < data.size(); ++row)
    Apply(RowOf(data.values, row), RowOf(inputs, row).data());
  return inputs;
}

std::vector<Scaling::Input> Scaling::Describe(const Schema& schema) const {
  std::vector<Input> inputs;
  for (size_t i = 0; i < number_columns_.size(); ++i) {
    const Column& column = schema.features[number_columns_[i]];
    inputs.push_back({column.name, column.origin + centres_[i], factors_[i]});
  }
  for (const uint32_t column : marked_columns_)
    inputs.push_back({schema.features[column].name + " is missing"});
  for (const Category& category : categories_) {
    const Column& column = schema.features[category.column];
    for (const uint32_t value : category.kept)
      inputs.push_back({column.name + " = " + column.categories[value]});
  }
  return inputs;
}

void Scaling::Save(ArchiveWriter& writer) const {
  for (const auto* numbers : {&centres_, &factors_, &fillers_}) writer.PutArray(*numbers);
  writer.PutArray(marked_columns_);
  for (const Category& category : categories_) writer.PutArray(category.kept);
}

Scaling Scaling::Load(ArchiveReader& reader, const Schema& schema) {
  const auto get_indices = [&](size_t end) {
    const std::vector<uint32_t> indices = reader.GetArray<uint32_t>();
    const bool fit = std::ranges::all_of(indices, [&](uint32_t index) { return index < end; });
    return reader.Require(fit) ? indices : std::vector<uint32_t>();
  };
  const size_t number_count =
      schema.features.size() - std::ranges::count_if(schema.features, &Column::is_category);
  Scaling scaling;
  for (auto* numbers : {&scaling.centres_, &scaling.factors_, &scaling.fillers_}) {
    *numbers = reader.GetArray<float>();
    reader.Require(numbers->size() == number_count);
  }
  scaling.marked_columns_ = get_indices(schema.features.size());
  for (uint32_t column = 0; column < schema.features.size(); ++column) {
    if (!schema.features[column].is_category()) continue;
    scaling.categories_.push_back(
        {.column = column, .kept = get_indices(schema.features[column].categories.size())});
  }
  if (!reader.ok()) return {};
  scaling.LayOut(schema);
  return scaling;
}

}  // namespace lyceum::learning
