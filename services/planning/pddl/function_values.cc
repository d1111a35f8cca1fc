#include "services/planning/pddl/function_values.h"

#include <cmath>

namespace lyceum::pddl {
namespace {

double Combine(Expression::Kind kind, double left, double right) {
  switch (kind) {
    case Expression::Kind::kAdd:
      return left + right;
    case Expression::Kind::kSubtract:
      return left - right;
    case Expression::Kind::kMultiply:
      return left * right;
    default:
      return left / right;
  }
}

}  // namespace

FunctionValues::FunctionValues(const Task& task)
    : task_(task), arguments_(task.functions.size()), values_(task.functions.size()) {
  for (size_t i = 0; i < task.initial_values.size(); ++i) {
    const FunctionId function = task.valued_terms.symbols[i];
    if (arguments_[function].Intern(task.valued_terms.arguments[i]).second) {
      values_[function].push_back(task.initial_values[i]);
    }
  }
}

std::optional<double> FunctionValues::Evaluate(const Expression& expression,
                                               std::span<const ObjectId> binding) {
  if (expression.kind == Expression::Kind::kNumber) return expression.number;
  if (expression.kind == Expression::Kind::kFunction) {
    const uint32_t row =
        arguments_[expression.function].Find(Substitute(expression.arguments, binding, scratch_));
    if (row == IdTable::kNone) return std::nullopt;
    return values_[expression.function][row];
  }
  std::optional<double> result;
  for (const Expression& operand : expression.operands) {
    const std::optional<double> value = Evaluate(operand, binding);
    if (!value) return std::nullopt;
    result = result ? Combine(expression.kind, *result, *value) : *value;
    if (!std::isfinite(*result)) return std::nullopt;
  }
  return result;
}

std::string FunctionValues::WhyUndefined(const Expression& expression,
                                         std::span<const ObjectId> binding) {
  if (expression.kind == Expression::Kind::kFunction) {
    return task_.Spell(task_.functions[expression.function].name,
                       Substitute(expression.arguments, binding, scratch_)) +
           " has no value in (:init ...)";
  }
  for (const Expression& operand : expression.operands) {
    if (!Evaluate(operand, binding)) return WhyUndefined(operand, binding);
  }
  return "it divides by zero or overflows";
}

}  // namespace lyceum::pddl
