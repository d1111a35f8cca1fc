#include "services/applications/handwriting/inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lyceum::handwriting {
namespace {

constexpr int kDirections = 8;
constexpr int kPlaces = 6;
constexpr int kOutlineSide = kSide + 2;  // An outline lies on both sides of an edge.
constexpr int kSpacing = kOutlineSide / kPlaces;
constexpr int kHalfSide = kSide / 2;
constexpr int kOutlineInputs = kDirections * kPlaces * kPlaces;

using Directions = Eigen::Array<float, kDirections, 1>;

// A gradient as the sum of its two neighbours among the directions, which start at the right.
Directions Decomposed(float x, float y) {
  const float across = std::abs(x);
  const float down = std::abs(y);
  const float straight = std::abs(across - down);
  const float slanted = std::numbers::sqrt2_v<float> * std::min(across, down);
  Directions parts = Directions::Zero();
  parts[across > down ? (x > 0 ? 0 : 4) : (y > 0 ? 2 : 6)] = straight;
  parts[y > 0 ? (x > 0 ? 1 : 3) : (x > 0 ? 7 : 5)] = slanted;
  return parts;
}

// Shares a value between the two nearest places along one axis.
template <typename Add>
void Spread(int pixel, Add add) {
  const int place = pixel / kSpacing;
  const int side = pixel % kSpacing - 1;
  add(place, side == 0 ? 1.0F : 2.0F / 3);
  if (side != 0 && place + side >= 0 && place + side < kPlaces) add(place + side, 1.0F / 3);
}

void WriteOutline(const Picture& picture, float* inputs) {
  constexpr float kScale = 0.25F;
  std::array<std::array<float, kSide + 4>, kSide + 4> padded{};
  for (size_t y = 0; y < kSide; ++y) std::copy_n(&picture[y * kSide], kSide, &padded[y + 2][2]);
  Eigen::Map<Eigen::Array<float, kDirections * kPlaces, kPlaces>> sums(inputs);
  sums.setZero();
  for (int y = 0; y < kOutlineSide; ++y) {
    const auto& above = padded[y];
    const auto& here = padded[y + 1];
    const auto& below = padded[y + 2];
    Eigen::Array<float, kDirections, kPlaces> line = decltype(line)::Zero();
    for (int x = 0; x < kOutlineSide; ++x) {  // Sobel's operator.
      const float falling = below[x + 2] - above[x];
      const float rising = above[x + 2] - below[x];
      const float across = falling + rising + 2 * (here[x + 2] - here[x]);
      const float down = falling - rising + 2 * (below[x + 1] - above[x + 1]);
      if (across == 0 && down == 0) continue;
      const Directions parts = Decomposed(across, down);
      Spread(x, [&](int place, float share) { line.col(place) += share * parts; });
    }
    const Eigen::Map<Eigen::Array<float, kDirections * kPlaces, 1>> flat(line.data());
    Spread(y, [&](int place, float share) { sums.col(place) += share * flat; });
  }
  sums = sums.sqrt() * kScale;
  for (size_t i = 0; i < size_t{kHalfSide} * kHalfSide; ++i) {
    const float* const corner = &picture[2 * (i / kHalfSide * kSide + i % kHalfSide)];
    inputs[kOutlineInputs + i] = (corner[0] + corner[1] + corner[kSide] + corner[kSide + 1]) / 4;
  }
}

learning::Schema MakeSchema(View view) {
  learning::Schema schema{.label = {"character", learning::Column::Kind::kCategory}};
  for (const char letter : kAlphabet) schema.label.categories.emplace_back(1, letter);
  const auto add = [&](std::string_view kind, int count) {
    for (int i = 0; i < count; ++i)
      schema.features.push_back({fmt::format("handwriting {} {}", kind, i)});
  };
  if (view == View::kOutline) add("outline", kOutlineInputs);
  add("ink", view == View::kOutline ? kHalfSide * kHalfSide : kSide * kSide);
  return schema;
}

}  // namespace

std::shared_ptr<const learning::Schema> SchemaFor(View view) {
  static const std::array schemas = {
      std::make_shared<const learning::Schema>(MakeSchema(View::kPixels)),
      std::make_shared<const learning::Schema>(MakeSchema(View::kOutline))};
  return schemas[static_cast<size_t>(view)];
}

std::optional<View> ViewOf(const learning::Schema& schema) {
  if (schema.features.empty() || !schema.features[0].name.starts_with("handwriting ") ||
      !schema.text_columns.empty())
    return std::nullopt;
  const auto is_same = [](const learning::Column& a, const learning::Column& b) {
    return a.name == b.name && a.kind == b.kind && a.categories == b.categories;
  };
  for (const View view : {View::kPixels, View::kOutline}) {
    const learning::Schema& own = *SchemaFor(view);
    if (is_same(schema.label, own.label) &&
        std::ranges::equal(schema.features, own.features, is_same))
      return view;
  }
  return std::nullopt;
}

void WriteInputs(View view, const Picture& picture, float* inputs) {
  if (view == View::kOutline) return WriteOutline(picture, inputs);
  std::ranges::copy(picture, inputs);
}

learning::Reading RowsOf(const Characters& characters, View view, Context& context) {
  learning::Reading rows{.data = {.schema = SchemaFor(view)}};
  rows.classes = rows.data.schema->label.categories;
  learning::Matrix& values = rows.data.values;
  values.resize(std::ssize(characters), std::ssize(rows.data.schema->features));
  for (size_t i = 0; i < characters.size() && !context.ShouldStop(values.cols()); ++i) {
    WriteInputs(view, characters[i].picture, learning::RowOf(values, i).data());
    if (const std::optional<uint32_t> label = characters[i].label)
      rows.data.labels.push_back(*label);
  }
  return rows;
}

}  // namespace lyceum::handwriting
