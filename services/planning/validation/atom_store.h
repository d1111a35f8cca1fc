#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/core/row_interner.h"
#include "services/planning/pddl/task.h"

namespace lyceum::planning {

using AtomId = StrongId<struct AtomTag>;

// Every ground atom that the validator has met, with its present truth value.
class AtomStore {
 public:
  // A new atom is false.
  AtomId Intern(pddl::PredicateId predicate, std::span<const pddl::ObjectId> arguments);
  void Assign(AtomId atom, bool value) { is_true_[atom] = value; }

  bool IsTrue(AtomId atom) const { return is_true_[atom]; }
  bool IsTrue(pddl::PredicateId predicate, std::span<const pddl::ObjectId> arguments);

  // The objects in column `column` of true atoms that agree with `pattern`, in which an invalid id
  // matches anything. Nothing if all of the pattern is open.
  std::optional<std::vector<pddl::ObjectId>> Completions(pddl::PredicateId predicate,
                                                         std::span<const pddl::ObjectId> pattern,
                                                         size_t column);

  pddl::PredicateId PredicateOf(AtomId atom) const { return pddl::PredicateId(keys_[atom][0]); }
  pddl::ObjectId Argument(AtomId atom, size_t column) const {
    return pddl::ObjectId(keys_[atom][column + 1]);
  }
  size_t size() const { return keys_.size(); }
  size_t ApproximateBytes() const { return (keys_.size() + keys_.rows().value_count()) * 32; }

 private:
  std::span<const uint32_t> Key(pddl::PredicateId predicate,
                                std::span<const pddl::ObjectId> arguments);
  void IndexNewAtoms();

  RowInterner<uint32_t> keys_;  // Predicate, then arguments.
  std::vector<bool> is_true_;
  // Built only once a quantifier asks.
  absl::flat_hash_map<std::tuple<pddl::PredicateId, size_t, pddl::ObjectId>, std::vector<AtomId>>
      by_argument_;
  size_t indexed_ = 0;
  std::vector<uint32_t> key_;
};

}  // namespace lyceum::planning
