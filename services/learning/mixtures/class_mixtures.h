// A mixture for each class. By Bayes' rule it classifies rows, and it can draw new ones.
#pragma once

#include <vector>

#include "services/learning/data/learner.h"
#include "services/learning/mixtures/mixture.h"

namespace lyceum::learning {

// A node in the table's own terms: intercept + the sum of weight * parent + N(0, variance).
struct NodeEquation {
  std::string name;
  double mean;
  double intercept;
  std::vector<std::pair<std::string, double>> terms;
  double variance;
};

class ClassMixtures final : public Predictor {
 public:
  // The weights of all components together add up to 1. A class may have none.
  ClassMixtures(Variables variables, std::vector<Mixture> mixtures)
      : variables_(std::move(variables)), mixtures_(std::move(mixtures)) {}

  static std::unique_ptr<Predictor> Load(ArchiveReader& reader, const Schema& schema);

  void Predict(const Dataset& data, size_t first_row, MatrixRef out) const override;
  void Save(ArchiveWriter& writer) const override;
  std::string Summary() const override;
  std::string Text(const Schema& schema) const override;

  // For each row it picks a network by its weight, and samples the nodes in order, with the
  // covariance multiplied by `scale`. The result means nothing if the context has stopped.
  Dataset Draw(std::shared_ptr<const Schema> schema, size_t rows, double scale, Random& random,
               Context& context) const;

  std::vector<NodeEquation> EquationsOf(const Component& component, const Schema& schema) const;
  const std::vector<Mixture>& mixtures() const { return mixtures_; }

 private:
  Variables variables_;
  std::vector<Mixture> mixtures_;
};

}  // namespace lyceum::learning
