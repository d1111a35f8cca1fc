#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "services/core/diagnostics.h"
#include "services/planning/pddl/syntax.h"

namespace lyceum::pddl {

// A (define (domain NAME) ...) or (define (problem NAME) ...), whose sections come in any order.
class Definition {
 public:
  // All definitions of a file. Reports anything else that it holds.
  static std::vector<Definition> FindAll(const SourceText& source, const SyntaxTree& tree,
                                         Diagnostics& diagnostics);

  bool is_domain() const { return node_->items[1].head() == "domain"; }
  std::string_view name() const { return node_->items[1].items[1].word; }
  Position position() const { return node_->position; }

  std::vector<const Node*> Sections(std::string_view keyword) const;
  // Reports unsupported and unknown sections, and unknown requirements.
  void CheckSections(std::initializer_list<std::string_view> known, Diagnostics& diagnostics) const;

 private:
  explicit Definition(const Node& node) : node_(&node) {}

  const Node* node_;
};

}  // namespace lyceum::pddl
