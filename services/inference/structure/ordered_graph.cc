#include "services/inference/structure/ordered_graph.h"

#include <limits>
#include <tuple>

namespace lyceum::inference {

OrderedGraph::OrderedGraph(std::span<const VariableId> order, Families& families)
    : families_(&families),
      order_(order.begin(), order.end()),
      places_(order.size()),
      chosen_(order.size()) {
  for (uint32_t place = 0; place < size(); ++place) places_[order_[place]] = place;
  for (const uint32_t variable : order_) Refresh(variable);
}

std::vector<uint32_t> OrderedGraph::Neighbours(uint32_t variable) const {
  std::vector<uint32_t> found(Parents(variable).begin(), Parents(variable).end());
  for (const uint32_t later : std::span(order_).subspan(places_[variable])) {
    if (Parents(later).Has(variable)) found.push_back(later);
  }
  return found;
}

void OrderedGraph::Choose(uint32_t child, const Family& family) {
  Family& chosen = chosen_[child];
  if (chosen.parents != family.parents) {
    touched_.push_back(child);
    std::ranges::set_union(chosen.parents, family.parents, std::back_inserter(touched_));
  }
  score_ += family.score - chosen.score;
  chosen = family;
}

void OrderedGraph::Refresh(uint32_t child) {
  const uint32_t place = places_[child];
  Choose(child, families_->Best(child, [&](uint32_t each) { return places_[each] < place; }));
}

void OrderedGraph::Move(uint32_t moving, uint32_t place) {
  for (uint32_t at = places_[moving]; at != place;) {
    const uint32_t next = at < place ? at + 1 : at - 1;
    order_[at] = order_[next];
    places_[order_[at]] = at;
    at = next;
  }
  order_[place] = moving;
  places_[moving] = place;
}

OrderedGraph::Range OrderedGraph::LegalPlaces(uint32_t moving) const {
  Range range{0, places_[moving]};
  for (const uint32_t parent : families_->Required(moving))
    range.first = std::max(range.first, places_[parent] + 1);
  while (range.last + 1 < size() && !families_->Required(order_[range.last + 1]).Has(moving))
    ++range.last;
  return range;
}

// In their order, and only those that differ.
std::vector<OrderedGraph::Alternative> OrderedGraph::AlternativesTo(uint32_t moving, Range range) {
  std::vector<Alternative> alternatives;
  for (uint32_t place = range.first; place <= range.last; ++place) {
    const uint32_t child = order_[place];
    const bool is_before = place < places_[moving];
    const auto is_allowed = [&](uint32_t each) {
      return each == moving ? is_before : places_[each] < place;
    };
    const bool is_affected =
        is_before ? families_->CanBeat(chosen_[child].score, child, moving, is_allowed)
                  : Parents(child).Has(moving);
    if (!is_affected) continue;
    // Exploring around each loss as well would double the time, and seldom finds a better graph.
    const Family family =
        is_before ? families_->Best(child, is_allowed) : families_->BestKnown(child, is_allowed);
    if (family.parents != Parents(child)) alternatives.push_back({child, family});
  }
  return alternatives;
}

void OrderedGraph::Reinsert(uint32_t variable, Random& random) {
  Refresh(variable);
  const uint32_t old_place = places_[variable];
  const Range range = LegalPlaces(variable);
  const std::vector<Alternative> alternatives = AlternativesTo(variable, range);
  const auto gain_of = [&](const Alternative& each) {
    return each.family.score - chosen_[each.child].score;
  };
  // From the last place to the first, with what the others gain if the variable is there.
  Score others = 0;
  for (const Alternative& each : alternatives)
    others += places_[each.child] > old_place ? gain_of(each) : 0;
  auto passed = alternatives.rbegin();
  Family own{.score = std::numeric_limits<Score>::max() / 2};
  uint32_t own_needs = size();  // The first place where all of `own` is before the variable.
  Family best = chosen_[variable];
  Score best_total = best.score;
  uint32_t best_place = old_place;
  for (uint32_t place = range.last + 1, ties = 0; place-- > range.first;) {
    if (passed != alternatives.rend() && PlaceWithout(variable, passed->child) == place) {
      others += place < old_place ? gain_of(*passed) : -gain_of(*passed);
      ++passed;
    }
    // Fewer candidates give no better family, so most places need no look at one.
    if (own.score + others < best_total) continue;
    if (place < own_needs) {
      own = families_->BestKnown(
          variable, [&](uint32_t each) { return PlaceWithout(variable, each) < place; });
      own_needs = 0;
      for (const uint32_t parent : own.parents)
        own_needs = std::max(own_needs, PlaceWithout(variable, parent) + 1);
    }
    const Score total = own.score + others;
    if (total > best_total) ties = 0;
    if (total < best_total || random.Below(++ties) != 0) continue;
    std::tie(best, best_total, best_place) = std::tuple(own, total, place);
  }
  for (const auto& [child, family] : alternatives) {
    if ((places_[child] < old_place) == (PlaceWithout(variable, child) >= best_place))
      Choose(child, family);
  }
  Choose(variable, best);
  Move(variable, best_place);
}

void OrderedGraph::Exchange(uint32_t a, uint32_t b) {
  const uint32_t first = std::min(places_[a], places_[b]);
  const uint32_t last = std::max(places_[a], places_[b]);
  const uint32_t earlier = order_[first];
  std::vector<bool> goes_before(size());
  goes_before[order_[last]] = true;
  for (uint32_t place = last; place > first; --place) {
    if (!goes_before[order_[place]]) continue;
    if (families_->Required(order_[place]).Has(earlier)) return;
    for (const uint32_t parent : Parents(order_[place])) goes_before[parent] = parent != earlier;
  }
  std::stable_partition(order_.begin() + first, order_.begin() + last + 1,
                        [&](uint32_t each) { return goes_before[each]; });
  for (uint32_t place = first; place <= last; ++place) places_[order_[place]] = place;
  for (uint32_t place = first; place < places_[earlier]; ++place) {
    if (Parents(order_[place]).Has(earlier)) Refresh(order_[place]);
  }
  Refresh(earlier);
}

}  // namespace lyceum::inference
