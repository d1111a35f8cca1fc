#include "services/planning/pddl/type_hierarchy.h"

#include <fmt/core.h>

#include <algorithm>

namespace lyceum::pddl {

std::vector<TypedNode> SplitTypedList(std::span<const Node> nodes, Diagnostics& diagnostics) {
  std::vector<TypedNode> entries;
  size_t first_untyped = 0;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].word != "-") {
      entries.push_back({&nodes[i], nullptr});
    } else if (++i == nodes.size()) {
      diagnostics.Error(nodes.back().position, "expected a type after '-'");
    } else {
      for (; first_untyped < entries.size(); ++first_untyped) {
        entries[first_untyped].type = &nodes[i];
      }
    }
  }
  return entries;
}

TypeHierarchy::TypeHierarchy(Diagnostics& diagnostics) : diagnostics_(diagnostics) {
  FindOrAdd("object", {});
}

void TypeHierarchy::Declare(std::span<const TypedNode> entries) {
  for (const auto& [node, parent_node] : entries) {
    if (node->is_list() || node->is_variable()) {
      diagnostics_.Error(node->position, "expected a type's name, found " + node->Quoted());
      continue;
    }
    const TypeId type = FindOrAdd(node->word, node->position);
    if (parent_node == nullptr || parent_node->word == "object") continue;
    const bool has_several = parent_node->head() == "either";
    for (const Node& name : has_several ? parent_node->tail() : std::span(parent_node, 1)) {
      const TypeId parent = name.is_list() ? Resolve(&name) : FindOrAdd(name.word, name.position);
      if (IsSubtype(parent, type)) {
        diagnostics_.Error(node->position,
                           fmt::format("type '{}' would be its own ancestor, through '{}'",
                                       node->word, Name(parent)),
                           "remove one link of the cycle");
      } else if (!IsSubtype(type, parent)) {
        AddParent(type, parent);
      }
    }
  }
}

TypeId TypeHierarchy::Resolve(const Node* type) {
  if (type == nullptr) return kObjectType;
  if (type->head() == "either" && !type->tail().empty()) return ResolveEither(*type);
  if (const TypeId id = ids_.Find(type->word); id.valid()) return id;
  if (type->is_list()) {
    diagnostics_.Error(type->position, "expected a type, found " + type->Quoted());
  } else if (undeclared_.insert(type->word).second) {
    diagnostics_.Error(type->position, "undeclared type " + type->Quoted(),
                       ids_.Hint(type->word, "add it to (:types ...)"));
  }
  return kObjectType;
}

TypeId TypeHierarchy::ResolveEither(const Node& either) {
  std::vector<TypeId> alternatives;
  for (const Node& name : either.tail()) alternatives.push_back(Resolve(&name));
  SortUnique(alternatives);
  if (alternatives.size() == 1 || alternatives.front() == kObjectType) return alternatives.front();
  std::string name = "(either";
  for (const TypeId type : alternatives) name += " " + Name(type);
  name += ")";
  if (const TypeId known = ids_.Find(name); known.valid()) return known;
  const TypeId joined = FindOrAdd(name, either.position);
  for (const TypeId type : alternatives) AddParent(type, joined);
  return joined;
}

bool TypeHierarchy::Overlap(TypeId a, TypeId b) const {
  if (IsSubtype(a, b) || IsSubtype(b, a)) return true;
  return std::ranges::any_of(ancestors_,
                             [&](const Bits& above) { return Test(above, a) && Test(above, b); });
}

std::vector<Type> TypeHierarchy::WithMembers(std::span<const Object> objects) const {
  std::vector<Type> types;
  types.reserve(names_.size());
  for (const std::string& name : names_) types.push_back({name, Bits(WordsFor(objects.size()))});
  for (size_t object = 0; object < objects.size(); ++object) {
    ForEachBit<TypeId>(BitsView(ancestors_[objects[object].type]).first(WordsFor(types.size())),
                       [&](TypeId type) { Set(types[type].members, object); });
  }
  return types;
}

TypeId TypeHierarchy::FindOrAdd(std::string_view name, Position at) {
  if (const TypeId known = ids_.Find(name); known.valid()) return known;
  if (names_.size() == kMaxTypes) {
    diagnostics_.Error(at, fmt::format("a domain may have at most {} types", kMaxTypes));
    return kObjectType;
  }
  const TypeId type(names_.size());
  ids_.Add(names_.emplace_back(name), type);
  Bits& above = ancestors_.emplace_back(WordsFor(kMaxTypes));
  Set(above, type);
  Set(above, kObjectType);
  return type;
}

void TypeHierarchy::AddParent(TypeId type, TypeId parent) {
  for (Bits& above : ancestors_) {
    if (!Test(above, type)) continue;
    for (size_t i = 0; i < WordsFor(names_.size()); ++i) above[i] |= ancestors_[parent][i];
  }
}

}  // namespace lyceum::pddl
