#include "services/planning/pddl/step_definitions.h"

#include <deque>
#include <map>

#include "services/planning/pddl/definition.h"

namespace lyceum::pddl {
namespace {

using Binding = std::map<std::string_view, std::string_view>;

void Append(const Node& node, const Binding& binding, std::string_view indent, std::string& text);

// The parts of a conjunction get a line each, if there is an indent.
void AppendList(const Node& list, const Binding& binding, std::string_view indent,
                std::string& text) {
  text += '(';
  for (const Node& item : list.items) {
    if (&item != list.items.data()) text += list.head() == "and" && !indent.empty() ? indent : " ";
    Append(item, binding, "", text);
  }
  text += ')';
}

void Append(const Node& node, const Binding& binding, std::string_view indent, std::string& text) {
  if (!node.is_list()) {
    const auto bound = binding.find(node.word);
    text += bound == binding.end() ? node.word : bound->second;
  } else if ((node.head() == "forall" || node.head() == "exists") && node.items.size() > 1) {
    Binding inner = binding;  // A quantifier may hide a parameter.
    for (const Node& variable : node.items[1].items) inner.erase(variable.word);
    AppendList(node, inner, indent, text);
  } else {
    AppendList(node, binding, indent, text);
  }
}

std::string DefinitionOf(const Node& action, const PlanStep& step) {
  const std::span<const Node> parts = action.items.subspan(2);
  Binding binding;
  std::string text = std::string("(:action ").append(step.action).append("\n  :parameters (");
  for (size_t i = 0; i + 1 < parts.size(); i += 2) {
    if (parts[i].word != ":parameters") continue;
    for (const Node& item : parts[i + 1].items) {
      if (!item.is_variable() || binding.size() == step.arguments.size()) continue;
      const std::string& object = step.arguments[binding.size()];
      text.append(binding.empty() ? "" : " ").append(object);
      binding.emplace(item.word, object);
    }
  }
  text += ')';
  for (size_t i = 0; i + 1 < parts.size(); i += 2) {
    if (parts[i].word != ":precondition" && parts[i].word != ":effect") continue;
    text.append("\n  ").append(parts[i].word).append(" ");
    Append(parts[i + 1], binding, "\n    ", text);
  }
  return text + ')';
}

}  // namespace

std::vector<std::string> StepDefinitions(std::span<const SourceText> sources, const Plan& plan,
                                         size_t most_bytes) {
  Context unlimited;  // The sources have been read once within the limits.
  Diagnostics none;
  std::deque<SyntaxTree> trees;
  std::map<std::string_view, const Node*> actions;
  for (const SourceText& source : sources) {
    if (!actions.empty()) break;
    const SyntaxTree& tree = trees.emplace_back(source, none, unlimited);
    for (const Definition& definition : Definition::FindAll(source, tree, none)) {
      for (const Node* const action : definition.Sections(":action"))
        actions.emplace(action->items[1].word, action);
    }
  }
  std::vector<std::string> texts;
  for (size_t bytes = 0; texts.size() < plan.size() && bytes < most_bytes;) {
    const PlanStep& step = plan[texts.size()];
    bytes += texts.emplace_back(DefinitionOf(*actions.at(step.action), step)).size();
  }
  return texts;
}

}  // namespace lyceum::pddl
