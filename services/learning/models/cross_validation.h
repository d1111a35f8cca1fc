#pragma once

#include <vector>

#include "services/learning/models/method.h"

namespace lyceum::learning {

// Stratified, and run one fold at a time, so that a caller can stop once it knows enough. The
// method and the data must outlive it.
class CrossValidation {
 public:
  // There are no more folds than rows.
  CrossValidation(const Method& method, const Dataset& data, size_t fold_count, uint64_t seed);

  bool has_folds_left() const { return fold_count_ > 1 && fold_scores_.size() < fold_count_; }
  // Learns from the other folds and tests on the next one. If the context stops, nothing changes.
  absl::Status RunFold(Context& context);

  const Trial& trial() const { return trial_; }
  const std::vector<double>& fold_scores() const { return fold_scores_; }
  // Of the last fold that was run.
  Model& last_model() { return last_model_; }

 private:
  const Method& method_;
  const Dataset& data_;
  size_t fold_count_;
  std::vector<uint32_t> folds_;
  Trial trial_;
  std::vector<double> fold_scores_;
  Model last_model_;
};

}  // namespace lyceum::learning
