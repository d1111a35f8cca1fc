#pragma once

#include "services/learning/bayes/evidence.h"

namespace lyceum::learning {

struct BayesSettings {
  static constexpr double kMost = 1e9;  // For each number.

  EventModel numbers = EventModel::kGaussian;
  // If not set, it is chosen by the schema, which an update may extend.
  std::optional<EventModel> words;
  bool is_damped = false;
  double m = -1;  // Negative for the number of a column's categories, which is Laplace's rule.
  double alpha = 1;
  double threshold = 0;
};

class NaiveBayes : public Predictor {
 public:
  // Null if the context stops.
  static std::unique_ptr<Predictor> Train(const BayesSettings& settings, const Dataset& data,
                                          Context& context);
  static std::unique_ptr<Predictor> Load(ArchiveReader& reader, const Schema& schema);

  // Of no use until it has learnt or loaded.
  NaiveBayes(const BayesSettings& settings, const Schema& schema);

  void Predict(const Dataset& data, size_t first_row, MatrixRef out) const override;
  void Save(ArchiveWriter& writer) const override;
  std::string Summary() const override;
  std::string Text(const Schema& schema) const override;
  std::vector<WordWeight> WeighWords(const Dataset& data, size_t row,
                                     uint32_t label) const override;
  std::unique_ptr<Predictor> Updated(const Dataset& more) const override;

 private:
  bool Learn(const Dataset& data, Context& context);
  void Weigh(const Schema& schema);

  BayesSettings settings_;
  std::vector<double> class_rows_;
  // The category columns in order, then the number columns, then the words.
  std::vector<std::unique_ptr<Evidence>> evidence_;
  bool uses_prior_ = true;
  std::string kinds_;  // Of evidence, for the summary.
  std::vector<double> log_priors_;
};

}  // namespace lyceum::learning
