#include "services/learning/data/hierarchy.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace lyceum::learning {
namespace {

bool IsPath(std::string_view name) {
  return !name.starts_with('/') && !name.ends_with('/') &&
         name.find("//") == std::string_view::npos &&
         static_cast<size_t>(std::ranges::count(name, '/')) < Hierarchy::kMostLevels;
}

}  // namespace

Hierarchy::Hierarchy(std::span<const std::string> class_names)
    : names_(class_names.begin(), class_names.end()) {
  std::unordered_map<std::string_view, uint32_t> node_at;
  for (const std::string_view name : class_names) {
    size_t end = IsPath(name) ? 0 : name.size();
    do {
      end = std::min(name.find('/', end + 1), name.size());
      const auto [place, is_new] = node_at.try_emplace(name.substr(0, end), node_count());
      if (is_new) path_sizes_.push_back(end);
      nodes_of_.Append(place->second);
    } while (end < name.size());
    nodes_of_.EndRow();
  }
  classes_under_ = Inverted<uint32_t>(nodes_of_, node_count());
}

std::vector<Hierarchy::Level> Hierarchy::Path(uint32_t label,
                                              std::span<const float> class_probabilities) const {
  std::vector<Level> levels;
  for (const uint32_t node : nodes_of_[label]) {
    double total = 0;
    for (const uint32_t under : classes_under_[node]) total += class_probabilities[under];
    levels.push_back(
        {names_[label].substr(0, path_sizes_[node]), static_cast<float>(std::min(total, 1.0))});
  }
  return levels;
}

}  // namespace lyceum::learning
