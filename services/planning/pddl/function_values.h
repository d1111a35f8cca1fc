#pragma once

#include <optional>
#include <span>
#include <vector>

#include "services/core/row_interner.h"
#include "services/planning/pddl/task.h"

namespace lyceum::pddl {

// The values that a problem gives its functions. No action changes them.
class FunctionValues {
 public:
  explicit FunctionValues(const Task& task);

  // Nothing if the expression uses a value that was not given, or divides by zero.
  std::optional<double> Evaluate(const Expression& expression, std::span<const ObjectId> binding);

  // What keeps such an expression from having a value: "(price a) has no value".
  std::string WhyUndefined(const Expression& expression, std::span<const ObjectId> binding);

 private:
  const Task& task_;
  std::vector<RowInterner<ObjectId>> arguments_;  // By function.
  std::vector<std::vector<double>> values_;
  std::vector<ObjectId> scratch_;
};

}  // namespace lyceum::pddl
