#include "services/planning/pddl/plan_reader.h"

#include <algorithm>
#include <set>
#include <utility>

#include "services/planning/pddl/syntax.h"

namespace lyceum::pddl {
namespace {

std::optional<double> AsTime(Node node) {
  if (node.word.ends_with(':')) node.word.remove_suffix(1);
  return node.AsNumber();
}

bool IsDecoration(std::string_view word) {
  return word == "step" || word == ":" || word.starts_with('[') || word.ends_with(']');
}

}  // namespace

std::string PlanStep::ToString() const {
  std::string text = "(" + action;
  for (const std::string& argument : arguments) text += " " + argument;
  return text + ")";
}

Plan ReadPlan(const SourceText& source, Diagnostics& diagnostics, Context& context) {
  const SyntaxTree tree(source, diagnostics, context);
  std::vector<std::pair<double, PlanStep>> timed;
  std::set<double> times;
  double time = 0;
  for (const Node& node : tree.top_level()) {
    if (const std::optional<double> given = AsTime(node)) {
      time = *given;
      if (!times.insert(time).second)
        diagnostics.Unsupported(node.position,
                                "several steps at the same time; give each a number of its own");
    } else if (!node.items.empty() && std::ranges::none_of(node.items, &Node::is_list)) {
      PlanStep step{.action = std::string(node.head())};
      for (const Node& argument : node.tail()) step.arguments.emplace_back(argument.word);
      timed.emplace_back(time, std::move(step));
    } else if (!IsDecoration(node.word)) {
      diagnostics.Error(node.position, "expected a step like (action a b), found " + node.Quoted(),
                        "put each step in parentheses, and start a comment with ';'");
      return {};
    }
  }
  std::ranges::stable_sort(timed, {}, [](const auto& entry) { return entry.first; });
  Plan plan;
  plan.reserve(timed.size());
  for (auto& entry : timed) plan.push_back(std::move(entry.second));
  return plan;
}

}  // namespace lyceum::pddl
