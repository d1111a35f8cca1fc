// The tree that class names such as "comp/sys/mac" form. A class may also be an inner node. A name
// with an empty part ("/", "a//b", "a/") or more than `kMostLevels` parts is not a path, but one
// level by itself.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "services/core/jagged_array.h"

namespace lyceum::learning {

class Hierarchy {
 public:
  static constexpr size_t kMostLevels = 32;

  explicit Hierarchy(std::span<const std::string> class_names);

  // Whether every path has one level.
  bool is_flat() const { return nodes_of_.value_count() == nodes_of_.size(); }

  struct Level {
    std::string path;   // "comp", then "comp/sys", then "comp/sys/mac".
    float probability;  // Of all the classes at or under it.
  };
  // The levels of a class's path, from the top down.
  std::vector<Level> Path(uint32_t label, std::span<const float> class_probabilities) const;

  // The root is not a node.
  size_t node_count() const { return path_sizes_.size(); }
  // From the top down.
  std::span<const uint32_t> NodesOf(uint32_t label) const { return nodes_of_[label]; }
  std::span<const uint32_t> ClassesUnder(uint32_t node) const { return classes_under_[node]; }

 private:
  std::vector<std::string> names_;
  std::vector<size_t> path_sizes_;  // A node's path is the start of the name of a class under it.
  JaggedArray<uint32_t> nodes_of_;
  JaggedArray<uint32_t> classes_under_;
};

}  // namespace lyceum::learning
