#pragma once

#include <deque>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "services/core/diagnostics.h"
#include "services/planning/pddl/symbol_table.h"
#include "services/planning/pddl/syntax.h"
#include "services/planning/pddl/task.h"

namespace lyceum::pddl {

// One entry of a list like "a b - t c". `type` is null where none is given.
struct TypedNode {
  const Node* node;
  const Node* type;
};

std::vector<TypedNode> SplitTypedList(std::span<const Node> nodes, Diagnostics& diagnostics);

// A domain's types while it is being read. A type may have several parents, and each distinct
// `either` becomes a type above its alternatives.
class TypeHierarchy {
 public:
  static constexpr size_t kMaxTypes = 4096;

  explicit TypeHierarchy(Diagnostics& diagnostics);

  // Takes the entries of a (:types ...) section. A parent needs no declaration.
  void Declare(std::span<const TypedNode> entries);

  // A name or an (either ...). Null, and anything wrong after it is reported, is `object`.
  TypeId Resolve(const Node* type);

  bool IsSubtype(TypeId type, TypeId ancestor) const { return Test(ancestors_[type], ancestor); }
  // Whether an object could have both types.
  bool Overlap(TypeId a, TypeId b) const;
  bool has_undeclared() const { return !undeclared_.empty(); }
  const std::string& Name(TypeId type) const { return names_[type]; }

  std::vector<Type> WithMembers(std::span<const Object> objects) const;

 private:
  TypeId FindOrAdd(std::string_view name, Position at);
  TypeId ResolveEither(const Node& either);
  void AddParent(TypeId type, TypeId parent);

  Diagnostics& diagnostics_;
  std::deque<std::string> names_;
  SymbolTable<TypeId> ids_;
  std::set<std::string_view> undeclared_;  // Each is reported once.
  std::vector<Bits> ancestors_;            // Each type's own bit included.
};

}  // namespace lyceum::pddl
