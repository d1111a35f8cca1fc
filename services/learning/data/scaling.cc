#include "services/learning/data/scaling.h"

#include <numeric>

#include "services/core/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "services/learning/data/scaling.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lyceum::learning::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Keeps a wild value in a new row from overflowing a model's sums.
constexpr float kLargestInput = 1e9;

// Each has an entry for every column, over the values that are not NaN.
struct ColumnSums {
  const float* anchors;
  int* counts;
  float* least;
  float* most;
  double* distances;  // From the anchor.
  double* squares;    // Of those distances.
};

// Both kernels take whole vectors of `kLanes`, and then what is left a number at a time.
template <size_t kLanes>
HWY_INLINE void AddRow(const float* row, size_t i, size_t columns, const ColumnSums sums) {
  const hn::CappedTag<double, kLanes> doubles;
  const hn::Rebind<float, decltype(doubles)> floats;
  const hn::Rebind<int, decltype(doubles)> ints;
  for (; i + kLanes <= columns; i += kLanes) {
    const auto raw = hn::LoadU(floats, row + i);
    const auto anchor = hn::LoadU(floats, sums.anchors + i);
    const auto known = hn::IfThenElse(hn::IsNaN(raw), anchor, raw);
    const auto one = hn::IfThenZeroElse(hn::RebindMask(ints, hn::IsNaN(raw)), hn::Set(ints, 1));
    hn::StoreU(hn::LoadU(ints, sums.counts + i) + one, ints, sums.counts + i);
    hn::StoreU(hn::Min(known, hn::LoadU(floats, sums.least + i)), floats, sums.least + i);
    hn::StoreU(hn::Max(known, hn::LoadU(floats, sums.most + i)), floats, sums.most + i);
    const auto distance = hn::PromoteTo(doubles, known) - hn::PromoteTo(doubles, anchor);
    hn::StoreU(hn::LoadU(doubles, sums.distances + i) + distance, doubles, sums.distances + i);
    hn::StoreU(hn::MulAdd(distance, distance, hn::LoadU(doubles, sums.squares + i)), doubles,
               sums.squares + i);
  }
  if constexpr (kLanes > 1) AddRow<1>(row, i, columns, sums);
}

void AddToSums(std::span<const float> values, size_t columns, const float* anchors, int* counts,
               float* least, float* most, double* distances, double* squares) {
  for (size_t first = 0; first < values.size(); first += columns)
    AddRow<HWY_LANES(double)>(&values[first], 0, columns,
                              {anchors, counts, least, most, distances, squares});
}

template <size_t kLanes>
void Scale(std::span<const float> values, size_t i, const float* centres, const float* factors,
           const float* fillers, float* inputs) {
  const hn::CappedTag<float, kLanes> floats;
  for (; i + kLanes <= values.size(); i += kLanes) {
    auto input = (hn::LoadU(floats, &values[i]) - hn::LoadU(floats, centres + i)) *
                 hn::LoadU(floats, factors + i);
    input = hn::IfThenElse(hn::IsNaN(input), hn::LoadU(floats, fillers + i), input);
    hn::StoreU(hn::Clamp(input, hn::Set(floats, -kLargestInput), hn::Set(floats, kLargestInput)),
               floats, inputs + i);
  }
  if constexpr (kLanes > 1) Scale<1>(values, i, centres, factors, fillers, inputs);
}

void ScaleAll(std::span<const float> values, const float* centres, const float* factors,
              const float* fillers, float* inputs) {
  Scale<HWY_LANES(float)>(values, 0, centres, factors, fillers, inputs);
}

}  // namespace
}  // namespace lyceum::learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lyceum::learning {
namespace {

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
  LYCEUM_SIMD(AddToSums)({values.data(), static_cast<size_t>(values.size())}, width, anchor.data(),
                         count.data(), least.data(), most.data(), moments.mean.data(),
                         moments.deviation.data());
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

Scaling Scaling::Fit(const Dataset& data, Method method, Dates dates) {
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
    if (dates == Dates::kWithinTraining &&
        data.schema->features[column].kind == Column::Kind::kDate) {
      scaling.bounded_inputs_.push_back(scaling.centres_.size());
      for (const double bound : {moments.least[column], moments.most[column]})
        scaling.bounds_.push_back(static_cast<float>((bound - centre) * factor));
    }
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
  LYCEUM_SIMD(ScaleAll)({raw, numbers}, centres_.data(), factors_.data(), fillers_.data(), inputs);
  for (size_t i = 0; i < bounded_inputs_.size(); ++i) {
    float& input = inputs[bounded_inputs_[i]];
    input = std::min(std::max(input, bounds_[2 * i]), bounds_[2 * i + 1]);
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
  writer.PutArray(bounded_inputs_);
  writer.PutArray(bounds_);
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
  scaling.bounded_inputs_ = get_indices(number_count);
  scaling.bounds_ = reader.GetArray<float>();
  reader.Require(scaling.bounds_.size() == 2 * scaling.bounded_inputs_.size());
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
#endif
