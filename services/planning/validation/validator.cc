#include "services/planning/validation/validator.h"

#include <fmt/core.h>

#include "services/core/text.h"
#include "services/planning/pddl/function_values.h"
#include "services/planning/pddl/symbol_table.h"
#include "services/planning/validation/world.h"

namespace lyceum::planning {
namespace {

using pddl::Condition;
using Kind = Condition::Kind;

constexpr size_t kMaxConditionBytes = 1000;

std::string Spell(const pddl::Task& task, const Condition& condition, const Scope& scope) {
  if (condition.kind == Kind::kAtom || condition.kind == Kind::kEquals) {
    const auto& [predicate, terms] = condition.atom;
    std::string text = "(" + (predicate.valid() ? task.predicates[predicate].name : "=");
    for (const pddl::Term term : terms) {
      const pddl::ObjectId object = term.Under(scope.binding);
      text +=
          " " + (object.valid() ? task.objects[object].name : scope.variables[term.variable].name);
    }
    return condition.negated ? "(not " + text + "))" : text + ")";
  }
  std::string text = condition.kind == Kind::kAnd ? "(and" : "(or";
  if (condition.kind == Kind::kExists || condition.kind == Kind::kForall) {
    std::string variables;
    for (const pddl::VariableId id : condition.variables) {
      const auto& [name, type] = scope.variables[id];
      variables +=
          fmt::format("{}{} - {}", variables.empty() ? "" : " ", name, task.types[type].name);
    }
    text =
        fmt::format("({} ({})", condition.kind == Kind::kExists ? "exists" : "forall", variables);
  }
  for (const Condition& part : condition.parts) text += " " + Spell(task, part, scope);
  return text + ")";
}

class Simulation {
 public:
  Simulation(const pddl::Task& task, Context& context)
      : task_(task), context_(context), world_(task, context), values_(task) {
    for (const auto id : IdsBelow<pddl::SchemaId>(task.actions.size())) {
      actions_.Add(task.actions[id].name, id);
    }
    for (const auto id : IdsBelow<pddl::ObjectId>(task.objects.size())) {
      objects_.Add(task.objects[id].name, id);
    }
  }

  Verdict Run(const pddl::Plan& plan, FinalState final_state) {
    verdict_.cost = task_.minimizes_cost ? task_.initial_cost : 0;
    verdict_.is_valid = TakeAll(plan) && ReachedGoal(plan.size());
    if (final_state == FinalState::kInclude) verdict_.final_state = world_.TrueAtoms();
    return std::move(verdict_);
  }

 private:
  bool TakeAll(const pddl::Plan& plan) {
    for (size_t i = 0; i < plan.size() && !context_.ShouldStop(100); ++i) {
      context_.RecordStep([&] { return TraceStep{"step", 0, plan[i].ToString(), ""}; });
      const std::string fault = Take(plan[i]);
      if (fault.empty()) continue;
      verdict_.failed_step = i + 1;
      verdict_.explanation = fmt::format("step {}, {}: {}", i + 1,
                                         Abbreviate(plan[i].ToString(), kMaxConditionBytes), fault);
      return false;
    }
    return true;
  }

  bool ReachedGoal(size_t steps) {
    Scope scope(task_.goal_variables);
    if (world_.Holds(task_.goal, scope)) return true;
    verdict_.false_condition = FalsePart(task_.goal, scope);
    verdict_.explanation = fmt::format("after {}, the goal {} is false", Counted(steps, "step"),
                                       verdict_.false_condition);
    return false;
  }

  // These return what is wrong, or nothing.
  std::string Take(const pddl::PlanStep& step) {
    const pddl::SchemaId id = actions_.Find(step.action);
    if (!id.valid()) {
      return "the domain has no such action; " + actions_.Hint(step.action, "check its name");
    }
    const pddl::ActionSchema& action = task_.actions[id];
    Scope scope(action.variables);
    if (std::string fault = Bind(step, action, scope); !fault.empty()) return fault;
    if (world_.Holds(action.precondition, scope)) return Apply(action, scope);
    verdict_.false_condition = FalsePart(action.precondition, scope);
    return fmt::format("the precondition {} is false", verdict_.false_condition);
  }

  std::string Bind(const pddl::PlanStep& step, const pddl::ActionSchema& action, Scope& scope) {
    if (step.arguments.size() != action.parameter_count) {
      return "the action takes " + Counted(action.parameter_count, "argument");
    }
    for (size_t i = 0; i < action.parameter_count; ++i) {
      const std::string& name = step.arguments[i];
      const pddl::TypeId type = action.variables[i].type;
      scope.binding[i] = objects_.Find(name);
      if (!scope.binding[i].valid()) {
        return fmt::format("there is no object '{}'; {}", name, ObjectHint(name, type));
      }
      if (!task_.HasType(scope.binding[i], type)) {
        return fmt::format("'{}' does not have type '{}'", name, task_.types[type].name);
      }
    }
    return "";
  }

  std::string ObjectHint(const std::string& name, pddl::TypeId type) const {
    Suggester suggester(name);
    ForEachBit<pddl::ObjectId>(task_.types[type].members, [&](pddl::ObjectId id) {
      suggester.Consider(task_.objects[id].name);
    });
    return suggester.Hint("check its name");
  }

  std::string Apply(const pddl::ActionSchema& action, Scope& scope) {
    std::vector<AtomId> deletes;
    std::vector<AtomId> adds;
    double cost = 0;
    std::string undefined;
    for (const pddl::Effect& effect : action.effects) {
      const bool is_undefined =
          world_.FindBinding(effect.variables, effect.condition, true, scope, [&] {
            for (const pddl::Atom& atom : effect.deletes)
              deletes.push_back(world_.Intern(atom, scope));
            for (const pddl::Atom& atom : effect.adds) adds.push_back(world_.Intern(atom, scope));
            context_.FitsInMemory((deletes.size() + adds.size()) * 2 * sizeof(AtomId));
            return std::ranges::any_of(effect.costs, [&](const pddl::Expression& amount) {
              const std::optional<double> value = values_.Evaluate(amount, scope.binding);
              cost += value.value_or(0);
              if (!value) undefined = values_.WhyUndefined(amount, scope.binding);
              return !value;
            });
          });
      if (is_undefined) return "its cost is undefined: " + undefined;
    }
    world_.Change(deletes, adds);
    verdict_.cost += task_.minimizes_cost ? cost : 1;
    return "";
  }

  // The smallest part of a false condition that explains it.
  std::string FalsePart(const Condition& condition, Scope& scope) {
    std::string text;
    if (condition.kind == Kind::kAnd) {
      for (const Condition& part : condition.parts) {
        if (!world_.Holds(part, scope)) return FalsePart(part, scope);
      }
    } else if (condition.kind == Kind::kForall) {
      world_.FindBinding(condition.variables, condition.parts[0], false, scope, [&] {
        text = FalsePart(condition.parts[0], scope);
        return true;
      });
    }
    return text.empty() ? Abbreviate(Spell(task_, condition, scope), kMaxConditionBytes) : text;
  }

  const pddl::Task& task_;
  Context& context_;
  World world_;
  pddl::FunctionValues values_;
  pddl::SymbolTable<pddl::SchemaId> actions_;
  pddl::SymbolTable<pddl::ObjectId> objects_;
  Verdict verdict_;
};

}  // namespace

Verdict Validate(const pddl::Task& task, const pddl::Plan& plan, FinalState final_state,
                 Context& context) {
  return Simulation(task, context).Run(plan, final_state);
}

}  // namespace lyceum::planning
