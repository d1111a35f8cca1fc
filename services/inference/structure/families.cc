#include "services/inference/structure/families.h"

#include <functional>

namespace lyceum::inference {

Families::Families(const Network& network, const ArcRules& rules, SetScores& scores,
                   Context& context)
    : scores_(scores),
      context_(context),
      max_parents_(rules.max_parents),
      is_forbidden_(network.size() * network.size()),
      least_(network.size()),
      known_(network.size()),
      lists_(network.size() * network.size()),
      bytes_(FixedBytes(network.size())) {
  for (const Arc arc : rules.forbidden) is_forbidden_[arc.child * size() + arc.parent] = true;
  for (const VariableId child : network.ids()) {
    Family& least = least_[child];
    for (const VariableId parent : network.Parents(child))
      least.parents = least.parents.With(parent);
    const SetScores::Entry parents = scores_.Of(least.parents, context_);
    least.score = parents.with[child] - parents.own;
    Keep(child, least);
  }
}

void Families::Keep(uint32_t child, const Family& family) {
  std::vector<Candidate>& known = known_[child];
  const auto place = std::ranges::partition_point(known, [&](const Candidate& each) {
    return std::tie(family.score, each.family.parents) <
           std::tie(each.family.score, family.parents);
  });
  if (place != known.end() && place->family.parents == family.parents) return;
  context_.ShouldStop(known.end() - place);
  known.insert(place, {family});
  bytes_ += 2 * sizeof(Candidate) * (1 + family.parents.size());
  for (const uint32_t parent : family.parents) {
    uint32_t& index = lists_[parent * size() + child];
    if (index == 0) {
      index = with_parent_.size();
      with_parent_.emplace_back();
    }
    std::vector<Family>& list = with_parent_[index];
    list.insert(std::ranges::upper_bound(list, family.score, std::greater(), &Family::score),
                family);
  }
}

void Families::KeepIfLegal(uint32_t child, const Family& family) {
  const auto is_forbidden = [&](uint32_t parent) { return IsForbidden(child, parent); };
  if (family.score > least_[child].score &&
      std::ranges::includes(family.parents, Required(child)) &&
      std::ranges::none_of(family.parents, is_forbidden)) {
    Keep(child, family);
  }
}

// Returns the family of `parents` itself.
Family Families::KeepLargerOnes(uint32_t child, const VariableSet& parents, Score to_beat) {
  const VariableSet members = parents.With(child);
  const SetScores::Entry together = scores_.Of(members, context_);
  const SetScores::Entry alone = scores_.Of(parents, context_);
  const uint64_t most_states = kMaxLearnedCells / scores_.CellsOf(members);
  for (uint32_t added = 0; added < size() && parents.size() < max_parents_; ++added) {
    const Score score = together.with[added] - alone.with[added];
    if (score > to_beat && !members.Has(added) && scores_.StateCount(added) <= most_states)
      KeepIfLegal(child, {score, parents.With(added)});
  }
  return {together.own - alone.own, parents};
}

void Families::Explore(uint32_t child, const Family& family) {
  if (scores_.MemoryBytes() >
      std::min<uint64_t>(context_.memory_bytes() / 4, scores_.WorthwhileBytes()))
    scores_.Forget();
  if (!context_.FitsInMemory(bytes_ + scores_.MemoryBytes())) return;
  KeepLargerOnes(child, family.parents, family.score);
  const Score together = scores_.Of(family.parents.With(child), context_).own;
  for (const uint32_t parent : family.parents) {
    if (Required(child).Has(parent) || context_.stopped()) continue;
    const VariableSet others = family.parents.Without(parent);
    KeepIfLegal(child, KeepLargerOnes(child, others, family.score));
    // With the arc reversed, the parent may gain from variables that tell nothing one at a time.
    const VariableSet reversed = others.With(child);
    KeepIfLegal(parent, {together - scores_.Of(reversed, context_).own, reversed});
  }
}

}  // namespace lyceum::inference
