#include "services/learning/data/hierarchy.h"

#include <gmock/gmock.h>

namespace lyceum::learning {
namespace {

using Names = std::vector<std::string>;
using Levels = std::vector<std::pair<std::string, float>>;

Levels PathOf(const Names& names, uint32_t label, const std::vector<float>& probabilities) {
  Levels levels;
  for (const Hierarchy::Level& level : Hierarchy(names).Path(label, probabilities))
    levels.emplace_back(level.path, level.probability);
  return levels;
}

TEST(HierarchyTest, ALevelHasTheProbabilityOfAllClassesUnderIt) {
  const Names names = {"comp/graphics", "comp/sys/ibm", "comp/sys/mac", "company/sys"};
  const std::vector<float> probabilities = {0.0625, 0.25, 0.5, 0.1875};
  EXPECT_EQ(PathOf(names, 2, probabilities),
            (Levels{{"comp", 0.8125}, {"comp/sys", 0.75}, {"comp/sys/mac", 0.5}}));
  EXPECT_EQ(PathOf(names, 3, probabilities),
            (Levels{{"company", 0.1875}, {"company/sys", 0.1875}}));
}

TEST(HierarchyTest, AClassMayBeAnInnerNode) {
  EXPECT_EQ(PathOf({"a", "a/b", "c"}, 1, {0.25, 0.5, 0.25}), (Levels{{"a", 0.75}, {"a/b", 0.5}}));
}

TEST(HierarchyTest, ANameWithAnEmptyPartIsOneLevel) {
  const Names names = {"/", "a//b", "a/", "/a", "a", ""};
  EXPECT_TRUE(Hierarchy(names).is_flat());
  EXPECT_EQ(Hierarchy(names).node_count(), names.size());
  EXPECT_FALSE(Hierarchy(Names{"a", "b/c"}).is_flat());
}

}  // namespace
}  // namespace lyceum::learning
