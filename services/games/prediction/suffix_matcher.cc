#include "services/games/prediction/suffix_matcher.h"

#include <algorithm>

namespace lyceum::games::prediction {

SuffixMatcher::Edge* SuffixMatcher::EdgeOf(int32_t state, uint8_t symbol) {
  auto& edges = states_[state].edges;
  Edge* const found = std::ranges::find(edges, symbol, &Edge::symbol);
  return found == edges.end() ? nullptr : found;
}

void SuffixMatcher::Add(uint8_t symbol) {
  int32_t suffix = whole_;
  const int32_t length = states_[whole_].length + 1;
  whole_ = static_cast<int32_t>(states_.size());
  State& added = states_.emplace_back();
  added.length = added.first_end = length;
  added.link = 0;
  for (; suffix != kNone && EdgeOf(suffix, symbol) == nullptr; suffix = states_[suffix].link)
    states_[suffix].edges.push_back({symbol, whole_});
  if (suffix == kNone) return;
  const int32_t known = EdgeOf(suffix, symbol)->target;
  states_[whole_].link = known;
  if (states_[known].length == states_[suffix].length + 1) return;

  // Only the shorter strings of that state end here too, so they get a state of their own.
  const auto shorter = static_cast<int32_t>(states_.size());
  states_.push_back(states_[known]);
  states_[shorter].length = states_[suffix].length + 1;
  states_[known].link = states_[whole_].link = shorter;
  for (; suffix != kNone && EdgeOf(suffix, symbol)->target == known; suffix = states_[suffix].link)
    EdgeOf(suffix, symbol)->target = shorter;
}

SuffixMatcher::Match SuffixMatcher::Longest() const {
  const State& repeated = states_[std::max(states_[whole_].link, 0)];
  return {static_cast<size_t>(repeated.length), static_cast<size_t>(repeated.first_end)};
}

}  // namespace lyceum::games::prediction
