#include "services/planning/validation/atom_store.h"

namespace lyceum::planning {

using pddl::ObjectId;
using pddl::PredicateId;

AtomId AtomStore::Intern(PredicateId predicate, std::span<const ObjectId> arguments) {
  const auto [id, is_new] = keys_.Intern(Key(predicate, arguments));
  if (is_new) is_true_.push_back(false);
  return AtomId(id);
}

bool AtomStore::IsTrue(PredicateId predicate, std::span<const ObjectId> arguments) {
  const uint32_t id = keys_.Find(Key(predicate, arguments));
  return id != IdTable::kNone && is_true_[id];
}

std::optional<std::vector<ObjectId>> AtomStore::Completions(PredicateId predicate,
                                                            std::span<const ObjectId> pattern,
                                                            size_t column) {
  IndexNewAtoms();
  const std::vector<AtomId>* fewest = nullptr;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (!pattern[i].valid()) continue;
    const auto found = by_argument_.find(std::tuple(predicate, i, pattern[i]));
    if (found == by_argument_.end()) return std::vector<ObjectId>();
    if (fewest == nullptr || found->second.size() < fewest->size()) fewest = &found->second;
  }
  if (fewest == nullptr) return std::nullopt;
  std::vector<ObjectId> objects;
  for (const AtomId atom : *fewest) {
    bool agrees = is_true_[atom];
    for (size_t i = 0; agrees && i < pattern.size(); ++i) {
      agrees = !pattern[i].valid() || pattern[i] == Argument(atom, i);
    }
    if (agrees) objects.push_back(Argument(atom, column));
  }
  return objects;
}

std::span<const uint32_t> AtomStore::Key(PredicateId predicate,
                                         std::span<const ObjectId> arguments) {
  key_.resize(arguments.size() + 1);
  key_[0] = predicate;
  std::ranges::copy(arguments, key_.begin() + 1);
  return key_;
}

void AtomStore::IndexNewAtoms() {
  for (; indexed_ < size(); ++indexed_) {
    const AtomId atom(indexed_);
    for (size_t i = 0; i + 1 < keys_[atom].size(); ++i) {
      by_argument_[std::tuple(PredicateOf(atom), i, Argument(atom, i))].push_back(atom);
    }
  }
}

}  // namespace lyceum::planning
