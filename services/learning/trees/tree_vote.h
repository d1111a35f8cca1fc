#pragma once

#include <vector>

#include "services/learning/data/learner.h"
#include "services/learning/trees/tree.h"

namespace lyceum::learning {

// Predicts the mean, over one or more trees, of the shares of the classes at a row's leaf.
class TreeVote : public Predictor {
 public:
  static constexpr size_t kMostTrees = 10'000;

  explicit TreeVote(std::vector<Tree> trees) : trees_(std::move(trees)) {}

  void Predict(const Dataset& data, size_t first_row, MatrixRef out) const override;
  void Save(ArchiveWriter& writer) const override;
  std::string Summary() const override;
  // Of a single tree.
  std::string Text(const Schema& schema) const override;
  std::string Graphviz(const Schema& schema) const override;

  static std::unique_ptr<Predictor> Load(ArchiveReader& reader, const Schema& schema);

 private:
  bool is_printable() const { return trees_.size() == 1 && trees_.front().ranks.size() == 0; }

  std::vector<Tree> trees_;
};

}  // namespace lyceum::learning
