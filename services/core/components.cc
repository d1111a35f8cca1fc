#include "services/core/components.h"

#include <algorithm>

namespace lyceum {

// Tarjan's algorithm, with an explicit stack because the input decides the depth.
std::vector<uint32_t> StrongComponents(const JaggedArray<uint32_t>& successors) {
  constexpr uint32_t kUnset = UINT32_MAX;
  struct Visit {
    uint32_t node;
    uint32_t number;
    uint32_t next_edge;
  };
  std::vector<uint32_t> component(successors.size(), kUnset);
  std::vector<uint32_t> lowest(successors.size(), kUnset);
  std::vector<uint32_t> unassigned;
  std::vector<Visit> path;
  uint32_t visited = 0;
  uint32_t components = 0;
  const auto enter = [&](uint32_t node) {
    path.push_back({node, visited, 0});
    lowest[node] = visited++;
    unassigned.push_back(node);
  };

  for (uint32_t root = 0; root < successors.size(); ++root) {
    if (lowest[root] == kUnset) enter(root);
    while (!path.empty()) {
      const auto [node, number, edge] = path.back();
      if (edge == successors[node].size()) {
        path.pop_back();
        if (lowest[node] != number) continue;
        for (; component[node] == kUnset; unassigned.pop_back()) {
          component[unassigned.back()] = components;
        }
        ++components;
      } else if (const uint32_t next = successors[node][edge]; lowest[next] == kUnset) {
        enter(next);
      } else {
        if (component[next] == kUnset) lowest[node] = std::min(lowest[node], lowest[next]);
        ++path.back().next_edge;
      }
    }
  }
  return component;
}

}  // namespace lyceum
