#include "services/planning/pddl/definition.h"

#include <algorithm>
#include <array>
#include <utility>

#include "services/core/jagged_array.h"
#include "services/core/text.h"

namespace lyceum::pddl {
namespace {

using Feature = std::pair<std::string_view, std::string_view>;

constexpr std::array kUnsupportedSections = {
    Feature{":durative-action", "durative actions"},
    Feature{":process", "processes and events"},
    Feature{":event", "processes and events"},
    Feature{":constraints", "trajectory constraints and preferences"},
    Feature{":task", "hierarchical (HTN) planning"},
    Feature{":method", "hierarchical (HTN) planning"},
    Feature{":htn", "hierarchical (HTN) planning"},
    Feature{":axiom", "PDDL 1.2 axioms; write them as (:derived ...)"},
};

// A requirement changes nothing: a feature is accepted or refused where it is used.
constexpr auto kRequirements = std::to_array<std::string_view>({":strips",
                                                                ":typing",
                                                                ":negative-preconditions",
                                                                ":disjunctive-preconditions",
                                                                ":equality",
                                                                ":existential-preconditions",
                                                                ":universal-preconditions",
                                                                ":quantified-preconditions",
                                                                ":conditional-effects",
                                                                ":adl",
                                                                ":derived-predicates",
                                                                ":action-costs",
                                                                ":fluents",
                                                                ":numeric-fluents",
                                                                ":object-fluents",
                                                                ":durative-actions",
                                                                ":duration-inequalities",
                                                                ":continuous-effects",
                                                                ":timed-initial-literals",
                                                                ":preferences",
                                                                ":constraints",
                                                                ":domain-axioms",
                                                                ":hierarchy",
                                                                ":method-preconditions"});

template <typename Names>
std::string SpellingHint(std::string_view word, const Names& names) {
  Suggester suggester(word);
  for (const std::string_view name : names) suggester.Consider(name);
  return suggester.Hint();
}

bool HasHeader(const Node& define) {
  if (define.items.size() < 2) return false;
  const Node& header = define.items[1];
  return (header.head() == "domain" || header.head() == "problem") && header.items.size() == 2 &&
         !header.items[1].is_list();
}

}  // namespace

std::vector<Definition> Definition::FindAll(const SourceText& source, const SyntaxTree& tree,
                                            Diagnostics& diagnostics) {
  constexpr std::string_view kForm = "(define (domain NAME) ...) or (define (problem NAME) ...)";
  std::vector<Definition> definitions;
  if (tree.top_level().empty()) {
    diagnostics.Error({&source, 0}, "the file is empty", "expected " + std::string(kForm));
  }
  for (const Node& node : tree.top_level()) {
    if (node.head() == "in-package") continue;  // A Lisp preamble, common in early PDDL.
    if (node.head() != "define" || !HasHeader(node)) {
      diagnostics.Error(node.position,
                        "expected " + std::string(kForm) + ", found " + node.Quoted(),
                        node.is_list() ? "" : "a comment starts with ';'");
      break;
    }
    definitions.push_back(Definition(node));
  }
  return definitions;
}

std::vector<const Node*> Definition::Sections(std::string_view keyword) const {
  std::vector<const Node*> sections;
  for (const Node& section : node_->items.subspan(2)) {
    if (section.head() == keyword) sections.push_back(&section);
  }
  return sections;
}

void Definition::CheckSections(std::initializer_list<std::string_view> known,
                               Diagnostics& diagnostics) const {
  for (const Node& section : node_->items.subspan(2)) {
    if (Contains(known, section.head()) || diagnostics.full()) continue;
    const auto* feature = std::ranges::find(kUnsupportedSections, section.head(), &Feature::first);
    if (feature != kUnsupportedSections.end()) {
      diagnostics.Unsupported(section.position, feature->second);
    } else {
      diagnostics.Error(section.position, "expected a section, found " + section.Quoted(),
                        SpellingHint(section.head(), known));
    }
  }
  for (const Node* section : Sections(":requirements")) {
    for (const Node& name : section->tail()) {
      if (Contains(kRequirements, name.word)) continue;
      diagnostics.Warning(name.position, "unknown requirement " + name.Quoted(),
                          SpellingHint(name.word, kRequirements));
    }
  }
}

}  // namespace lyceum::pddl
