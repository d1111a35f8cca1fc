#include "services/planning/pddl/domain_reader.h"

#include <fmt/core.h>

#include <array>

#include "services/core/text.h"
#include "services/planning/pddl/formula_reader.h"
#include "services/planning/pddl/strata.h"

namespace lyceum::pddl {
namespace {

constexpr size_t kEffortPerSection = 200;

struct ActionParts {
  const Node* parameters = nullptr;
  const Node* precondition = nullptr;
  const Node* effect = nullptr;
};

ActionParts SplitAction(std::span<const Node> nodes, Diagnostics& diagnostics) {
  ActionParts parts;
  using Slot = std::pair<std::string_view, const Node**>;
  const std::array slots = {Slot{":parameters", &parts.parameters},
                            Slot{":precondition", &parts.precondition},
                            Slot{":effect", &parts.effect}};
  for (size_t i = 0; i < nodes.size() && !diagnostics.full(); ++i) {
    const Node& key = nodes[i];
    const bool has_value = !key.is_list() && i + 1 < nodes.size() && nodes[i + 1].is_list();
    const auto* slot = std::ranges::find(slots, key.word, &Slot::first);
    if (key.word == ":vars") {
      diagnostics.Unsupported(key.position, "PDDL 1.2 :vars; move them to :parameters");
    } else if (slot == slots.end()) {
      Suggester suggester(key.word);
      for (const Slot& known : slots) suggester.Consider(known.first);
      diagnostics.Error(key.position,
                        "expected :parameters, :precondition or :effect, found " + key.Quoted(),
                        suggester.Hint(key.is_list() ? "join several parts with (and ...)" : ""));
    } else if (*slot->second != nullptr) {
      diagnostics.Error(key.position, key.Quoted() + " is given twice");
    } else if (has_value) {
      *slot->second = &nodes[i + 1];
    }
    if (has_value) ++i;
  }
  return parts;
}

void ReadAction(const Node& section, SymbolTable<SchemaId>& names, Vocabulary& vocabulary) {
  Diagnostics& diagnostics = vocabulary.diagnostics();
  if (section.tail().empty() || section.items[1].is_list() || section.items[1].word[0] == ':') {
    diagnostics.Error(section.position, "expected the action's name after ':action'");
    return;
  }
  const Node& name = section.items[1];
  std::vector<ActionSchema>& actions = vocabulary.task().actions;
  if (!names.Add(name.word, SchemaId(actions.size()))) {
    diagnostics.Error(name.position, "action " + name.Quoted() + " is declared twice",
                      "rename one, so that a plan can tell them apart");
  }
  const ActionParts parts = SplitAction(section.items.subspan(2), diagnostics);
  ActionSchema action{.name = std::string(name.word), .position = name.position};
  FormulaReader reader(vocabulary, action.variables);
  if (parts.parameters != nullptr) {
    action.parameter_count = reader.Bind(parts.parameters->items).size();
  }
  if (parts.precondition != nullptr) {
    action.precondition = reader.ReadCondition(*parts.precondition);
  }
  if (parts.effect != nullptr) action.effects = reader.ReadEffects(*parts.effect);
  actions.push_back(std::move(action));
}

void ReadRule(const Node& section, Vocabulary& vocabulary) {
  if (section.items.size() != 3 || section.items[1].head().empty()) {
    vocabulary.diagnostics().Error(section.position, "expected (:derived (name ?x ...) CONDITION)");
    return;
  }
  const Node& head = section.items[1];
  DerivationRule rule{.head = vocabulary.FindPredicate(head.items.front()),
                      .position = head.position};
  FormulaReader reader(vocabulary, rule.variables);
  const size_t arity = reader.Bind(head.tail()).size();
  rule.body = reader.ReadCondition(section.items[2]);
  if (!rule.head.valid()) return;
  Predicate& predicate = vocabulary.task().predicates[rule.head];
  if (arity != predicate.parameters.size()) {
    vocabulary.diagnostics().Error(
        head.position, fmt::format("'{}' takes {}, found {}", predicate.name,
                                   Counted(predicate.parameters.size(), "argument"), arity));
    return;
  }
  predicate.is_derived = true;
  vocabulary.task().rules.push_back(std::move(rule));
}

}  // namespace

void ReadDeclarations(const Definition& domain, Vocabulary& vocabulary) {
  domain.CheckSections(
      {":requirements", ":types", ":constants", ":predicates", ":functions", ":derived", ":action"},
      vocabulary.diagnostics());
  vocabulary.task().domain_name = domain.name();
  for (const Node* section : domain.Sections(":types")) {
    vocabulary.types().Declare(SplitTypedList(section->tail(), vocabulary.diagnostics()));
  }
  for (const Node* section : domain.Sections(":constants")) {
    vocabulary.DeclareObjects(section->tail());
  }
  for (const Node* section : domain.Sections(":predicates")) {
    vocabulary.DeclarePredicates(section->tail());
  }
  for (const Node* section : domain.Sections(":functions")) {
    vocabulary.DeclareFunctions(section->tail());
  }
}

void ReadRulesAndActions(const Definition& domain, Vocabulary& vocabulary, Context& context) {
  for (const Node* section : domain.Sections(":derived")) {
    if (context.ShouldStop(kEffortPerSection)) return;
    ReadRule(*section, vocabulary);
  }
  AssignStrata(vocabulary.task(), vocabulary.diagnostics());
  SymbolTable<SchemaId> names;
  for (const Node* section : domain.Sections(":action")) {
    if (context.ShouldStop(kEffortPerSection)) return;
    ReadAction(*section, names, vocabulary);
  }
}

}  // namespace lyceum::pddl
