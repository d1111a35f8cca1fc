#include "services/learning/models/explanation.h"

namespace lyceum::learning {

std::vector<Hierarchy::Level> ConfidentPath(const Hierarchy& hierarchy,
                                            std::span<const float> probabilities,
                                            double min_confidence) {
  uint32_t guide = LargestAt(probabilities);  // A class under the deepest level so far.
  if (probabilities[guide] >= min_confidence) return hierarchy.Path(guide, probabilities);
  std::vector<float> masses(hierarchy.node_count());
  for (uint32_t label = 0; label < probabilities.size(); ++label) {
    for (const uint32_t node : hierarchy.NodesOf(label)) masses[node] += probabilities[label];
  }
  size_t depth = 0;
  for (;; ++depth) {
    float most = -1;
    uint32_t next = guide;
    for (uint32_t label = 0; label < probabilities.size(); ++label) {
      const auto nodes = hierarchy.NodesOf(label);
      if (nodes.size() <= depth || masses[nodes[depth]] <= most) continue;
      if (depth > 0 && nodes[depth - 1] != hierarchy.NodesOf(guide)[depth - 1]) continue;
      most = masses[nodes[depth]];
      next = label;
    }
    if (most < min_confidence) break;
    guide = next;
  }
  std::vector<Hierarchy::Level> path = hierarchy.Path(guide, probabilities);
  path.resize(depth);
  return path;
}

std::vector<WordWeight> DecidingWords(const Predictor& predictor, const Dataset& data, size_t row,
                                      uint32_t label, size_t count) {
  std::vector<WordWeight> words = predictor.WeighWords(data, row, label);
  std::erase_if(words, [](const WordWeight& word) { return !(word.weight > 0); });
  std::ranges::stable_sort(words, std::greater(), &WordWeight::weight);
  words.resize(std::min(words.size(), count));
  return words;
}

bool IsMisfiled(std::span<const float> probabilities, uint32_t filed_under) {
  constexpr float kClearOdds = 10;
  return filed_under >= probabilities.size() ||
         kClearOdds * probabilities[filed_under] < std::ranges::max(probabilities);
}

}  // namespace lyceum::learning
