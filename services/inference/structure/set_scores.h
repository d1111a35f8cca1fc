// Under BIC and BDeu alike, a set of variables has a score that follows from its joint counts, and
// a family scores what it has together less what the parents have alone. One pass over the rows
// scores a set with each further variable, and serves every child.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_map.h"
#include "services/inference/structure/indicators.h"
#include "services/inference/structure/variable_set.h"

namespace lyceum::inference {

// In fixed point, so that sums do not depend on their order and equivalent graphs tie exactly.
using Score = int64_t;
inline constexpr double kScoreUnit = 1 << 24;

inline constexpr uint64_t kMaxLearnedCells = 1 << 16;

struct Criterion {
  enum class Kind : uint8_t { kBic, kBdeu };

  Kind kind = Kind::kBic;
  double sample_size = 1;  // BDeu's.
};

class SetScores {
 public:
  struct Entry {
    Score own;
    std::span<const Score> with;  // Each variable that the set lacks.
  };

  // The observations have no gaps, and must outlive it.
  SetScores(const Network& network, const Observations& observations, Criterion criterion);

  // The set has at most `kMaxLearnedCells`. The entry is valid until `Forget`.
  Entry Of(const VariableSet& set, Context& context);
  void Forget() { known_.clear(); }
  uint64_t MemoryBytes() const { return known_.size() * (sizes_.size() + 8) * sizeof(Score); }
  // Entries are cheap to make again from few rows, so those deserve little memory.
  uint64_t WorthwhileBytes() const;

  uint64_t CellsOf(const VariableSet& set) const;
  uint32_t StateCount(uint32_t variable) const { return sizes_[variable]; }

 private:
  // What a cell adds to the score, by its count.
  struct Terms {
    Score Compute(uint32_t count) const;
    Score operator[](uint32_t count) const {
      return count < small.size() ? small[count] : Compute(count);
    }

    double alpha;  // Zero for BIC.
    std::vector<Score> small;
  };

  const Terms& TermsFor(uint64_t cells);
  void GroupRows(const VariableSet& set, size_t cells);
  void AddCell(uint32_t rows, std::span<const uint32_t> counts, std::span<Score> scores);
  std::vector<Score> Compute(const VariableSet& set, Context& context);

  const Observations& observations_;
  Criterion criterion_;
  Indicators indicators_;
  std::vector<uint32_t> sizes_;  // For each variable, and then a 1 that stands for none.
  std::vector<uint32_t> totals_;
  Score cost_of_cell_ = 0;
  bool is_binary_ = true;  // Every variable is.
  absl::node_hash_map<uint64_t, Terms> terms_;
  absl::flat_hash_map<VariableSet, std::vector<Score>> known_;
  // Of the present set.
  std::vector<const Terms*> terms_with_;
  std::vector<Score>
      splits_;  // What a cell adds if so many of its rows have the first of two states.
  std::vector<uint16_t> cell_of_row_;
  std::vector<uint32_t> starts_;  // Of each cell's rows, in a few parts.
  std::vector<uint32_t> rows_;
};

}  // namespace lyceum::inference
