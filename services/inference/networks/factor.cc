#include "services/inference/networks/factor.h"

#include <algorithm>
#include <functional>
#include <limits>

#include "services/inference/networks/cells.h"

namespace lyceum::inference {
namespace {

void Fill(Factor& factor, double value) {
  size_t cells = 1;
  for (const uint32_t size : factor.sizes) cells *= size;
  factor.values.assign(cells, value);
}

// Folds `from` into `to`. `larger` is the one of them that has all the variables.
template <typename Fold>
void FoldInto(const Factor& from, Factor& to, const Factor& larger, Fold fold) {
  std::vector<Axis> axes;
  for (size_t i = 0; i < larger.variables.size(); ++i) {
    if (larger.sizes[i] == 1) continue;
    const VariableId variable = larger.variables[i];
    axes.push_back({larger.sizes[i], from.StrideOf(variable), to.StrideOf(variable)});
  }
  ForEachCell(axes, 0, 0, [&](size_t source, size_t target) {
    to.values[target] = fold(to.values[target], from.values[source]);
  });
}

template <typename Fold>
Factor Combine(const Factor& a, const Factor& b, Fold fold) {
  Factor result{a.variables, a.sizes};
  for (size_t i = 0; i < b.variables.size(); ++i) {
    if (a.StrideOf(b.variables[i]) != 0) continue;
    result.variables.push_back(b.variables[i]);
    result.sizes.push_back(b.sizes[i]);
  }
  Fill(result, 0);
  FoldInto(a, result, result, std::plus());
  FoldInto(b, result, result, fold);
  return result;
}

template <typename Fold>
Factor Eliminate(const Factor& factor, VariableId variable, double start, Fold fold) {
  Factor result;
  for (size_t i = 0; i < factor.variables.size(); ++i) {
    if (factor.variables[i] == variable) continue;
    result.variables.push_back(factor.variables[i]);
    result.sizes.push_back(factor.sizes[i]);
  }
  Fill(result, start);
  FoldInto(factor, result, factor, fold);
  return result;
}

}  // namespace

size_t Factor::StrideOf(VariableId variable) const {
  size_t stride = 1;
  for (size_t i = variables.size(); i-- > 0; stride *= sizes[i]) {
    if (variables[i] == variable) return stride;
  }
  return 0;
}

Factor Product(const Factor& a, const Factor& b) { return Combine(a, b, std::multiplies()); }

Factor Sum(const Factor& a, const Factor& b) { return Combine(a, b, std::plus()); }

Factor SumOut(const Factor& factor, VariableId variable) {
  return Eliminate(factor, variable, 0, std::plus());
}

Factor MaxOut(const Factor& factor, VariableId variable) {
  return Eliminate(factor, variable, -std::numeric_limits<double>::infinity(),
                   [](double a, double b) { return std::max(a, b); });
}

Factor Reordered(const Factor& factor, std::span<const VariableId> order) {
  Factor result{{order.begin(), order.end()}};
  for (const VariableId variable : order) {
    const auto place = std::ranges::find(factor.variables, variable) - factor.variables.begin();
    result.sizes.push_back(factor.sizes[place]);
  }
  Fill(result, 0);
  FoldInto(factor, result, result, std::plus());
  return result;
}

}  // namespace lyceum::inference
