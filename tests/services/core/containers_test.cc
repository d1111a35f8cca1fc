#include <gmock/gmock.h>

#include <map>
#include <random>

#include "services/core/components.h"
#include "services/core/row_arena.h"
#include "services/core/row_interner.h"

namespace lyceum {
namespace {

TEST(RowInterner, NumbersRowsAsAMapWould) {
  std::mt19937 random(1);
  RowInterner<uint32_t> interner;
  std::map<std::vector<uint32_t>, uint32_t> reference;
  for (int i = 0; i < 20'000; ++i) {
    std::vector<uint32_t> row(random() % 5);
    for (uint32_t& value : row) value = random() % 9;
    ASSERT_EQ(interner.Find(row), reference.contains(row) ? reference[row] : IdTable::kNone);
    const auto [entry, is_new] = reference.emplace(row, reference.size());
    ASSERT_EQ(interner.Intern(row), std::pair(entry->second, is_new));
  }
}

TEST(RowArena, KeepsEarlierRowsInPlaceAsItGrows) {
  RowArena<size_t> arena(3);
  std::vector<std::span<size_t>> rows;
  for (size_t i = 0; i < 50'000; ++i) std::ranges::fill(rows.emplace_back(arena.AddRow()), i);
  for (size_t i = 0; i < rows.size(); ++i) {
    ASSERT_EQ(arena[i].data(), rows[i].data());
    ASSERT_THAT(rows[i], testing::ElementsAre(i, i, i));
  }
}

TEST(StrongComponents, AgreeWithTheTransitiveClosure) {
  constexpr size_t kNodes = 12;
  std::mt19937 random(2);
  for (int round = 0; round < 200; ++round) {
    JaggedArray<uint32_t> edges;
    std::vector<uint32_t> reaches(kNodes);
    for (size_t from = 0; from < kNodes; ++from) {
      reaches[from] = 1U << from;
      for (uint32_t to = 0; to < kNodes; ++to) {
        if (random() % 8 != 0) continue;
        edges.Append(to);
        reaches[from] |= 1U << to;
      }
      edges.EndRow();
    }
    const auto leads = [&](size_t from, size_t to) { return ((reaches[from] >> to) & 1) != 0; };
    for (size_t via = 0; via < kNodes; ++via) {
      for (size_t from = 0; from < kNodes; ++from)
        reaches[from] |= leads(from, via) ? reaches[via] : 0;
    }
    const std::vector<uint32_t> component = StrongComponents(edges);
    for (size_t pair = 0; pair < kNodes * kNodes; ++pair) {
      const size_t a = pair / kNodes;
      const size_t b = pair % kNodes;
      ASSERT_EQ(component[a] == component[b], leads(a, b) && leads(b, a));
      ASSERT_TRUE(!leads(a, b) || component[a] >= component[b]);
    }
  }
}

}  // namespace
}  // namespace lyceum
