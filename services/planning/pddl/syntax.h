// PDDL's surface: words and parenthesised lists, before they have a meaning.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "services/core/context.h"
#include "services/core/diagnostics.h"
#include "services/core/source_text.h"

namespace lyceum::pddl {

struct Node {
  Position position;
  std::string_view word;  // In lower case; empty for a list.
  std::span<const Node> items;

  bool is_list() const { return word.empty(); }
  bool is_variable() const { return word.starts_with('?'); }
  // A list's first word, if it starts with one.
  std::string_view head() const { return items.empty() ? "" : items.front().word; }
  std::span<const Node> tail() const { return items.empty() ? items : items.subspan(1); }
  std::optional<double> AsNumber() const;
  // For messages: 'word', or '(head ...)'.
  std::string Quoted() const;
};

// Owns the nodes of one file. The source must outlive it.
class SyntaxTree {
 public:
  // After an error, or if the context stops, there are no nodes.
  SyntaxTree(const SourceText& source, Diagnostics& diagnostics, Context& context);
  SyntaxTree(const SyntaxTree&) = delete;
  SyntaxTree& operator=(const SyntaxTree&) = delete;

  std::span<const Node> top_level() const { return top_level_; }

 private:
  std::span<const Node> Store(std::span<const Node> nodes);

  std::string lower_case_;
  std::vector<std::vector<Node>> blocks_;
  std::span<const Node> top_level_;
};

}  // namespace lyceum::pddl
