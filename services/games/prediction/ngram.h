#pragma once

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "services/games/prediction/throws.h"

namespace lyceum::games::prediction {

// Counts what has followed each run of n - 1 throws.
class NGram {
 public:
  // Each time that a run recurs, its earlier counts are multiplied by `memory`.
  NGram(int n, size_t kinds, float memory = 1)
      : kinds_(kinds),
        memory_(memory),
        mask_((1U << (kBits * (n - 1))) - 1),
        wanted_(n - 1),
        counts_(kinds) {
    if (wanted_ == 0) rows_[0] = 0;
  }

  // For the run that the latest throws make. They are zero until there are enough throws.
  std::span<const float> counts() const { return std::span(counts_).subspan(row_, kinds_); }

  void Add(Throw next) {
    if (wanted_ == 0) {
      for (size_t kind = 0; kind < kinds_; ++kind) counts_[row_ + kind] *= memory_;
      ++counts_[row_ + next];
    }
    run_ = (run_ << kBits | next) & mask_;
    wanted_ = std::max(wanted_ - 1, 0);
    if (wanted_ > 0) return;
    const auto [found, is_new] = rows_.try_emplace(run_, counts_.size());
    if (is_new) counts_.resize(counts_.size() + kinds_);
    row_ = found->second;
  }

 private:
  static constexpr int kBits = 4;
  static_assert(kMostKinds <= 1 << kBits);

  size_t kinds_;
  float memory_;
  uint32_t mask_;
  int wanted_;  // Throws until the first run is complete.
  uint32_t run_ = 0;
  uint32_t row_ = 0;
  absl::flat_hash_map<uint32_t, uint32_t> rows_;
  std::vector<float> counts_;
};

}  // namespace lyceum::games::prediction
