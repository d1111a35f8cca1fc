#include "services/learning/mixtures/block.h"

#include <cmath>

namespace lyceum::learning {

Variables Variables::From(const Schema& schema, std::vector<float> constants) {
  Variables variables{.constants = std::move(constants)};
  for (uint32_t i = 0; i < schema.features.size(); ++i) {
    if (!std::isnan(variables.constants[i])) continue;
    (schema.features[i].is_category() ? variables.categories : variables.numbers).push_back(i);
  }
  return variables;
}

Variables Variables::Of(const Dataset& data) {
  const size_t count = data.schema->features.size();
  std::vector<float> least(count, NAN);
  std::vector<float> most(count, NAN);
  for (size_t row = 0; row < data.size(); ++row) {
    for (size_t i = 0; i < count; ++i) {
      const float value = data.values(row, i);
      if (value < least[i] || std::isnan(least[i])) least[i] = value;
      if (value > most[i] || std::isnan(most[i])) most[i] = value;
    }
  }
  std::vector<float> constants(count, NAN);
  for (size_t i = 0; i < count; ++i) {
    if (data.schema->features[i].is_category() || least[i] < most[i]) continue;
    constants[i] = std::isnan(least[i]) ? 0 : least[i];
  }
  return From(*data.schema, std::move(constants));
}

Block::Block(const Dataset& data, std::span<const uint32_t> rows, const Variables& variables)
    : size(rows.size()),
      numbers(variables.numbers.size()),
      categories(rows.size(), variables.categories.size()) {
  for (uint32_t row = 0; row < size; ++row) {
    const std::span<const float> values = RowOf(data.values, rows[row]);
    for (uint32_t i = 0; i < numbers.size(); ++i) {
      const float value = values[variables.numbers[i]];
      if (!std::isnan(value)) {
        numbers[i][row] = value;
        continue;
      }
      if (gaps.empty() || gaps.back().row != row) gaps.push_back({row});
      gaps.back().missing.push_back(i);
    }
    for (size_t i = 0; i < variables.categories.size(); ++i)
      categories(row, i) = values[variables.categories[i]];
  }
}

}  // namespace lyceum::learning
