// The predictor of every linear learner. Scores are sums of weights. A classifier's probabilities
// are the softmax of its calibrated scores, and a regression's number is its one score, rescaled.
#pragma once

#include <string>
#include <vector>

#include "services/learning/data/learner.h"
#include "services/learning/linear/calibration.h"
#include "services/learning/linear/features.h"

namespace lyceum::learning {

class LinearModel final : public Predictor {
 public:
  // `kind` starts the summary. An error if a weight has grown out of bounds, and no model if the
  // context stopped before any weight had moved.
  static absl::StatusOr<Trained> From(std::string kind, Features features, const Matrix& weights,
                                      ScoreCalibration calibration, const Context& context);
  static std::unique_ptr<Predictor> Load(ArchiveReader& reader, const Schema& schema);

  void Predict(const Dataset& data, size_t first_row, MatrixRef out) const override;
  void Save(ArchiveWriter& writer) const override;
  std::string Summary() const override;
  std::string Text(const Schema& schema) const override;
  std::vector<WordWeight> WeighWords(const Dataset& data, size_t row,
                                     uint32_t label) const override;

 private:
  bool IsBounded() const;
  size_t score_count() const { return static_cast<size_t>(dense_weights_.cols()); }
  float TermWeight(size_t index, size_t score) const {
    return term_units_[index] * term_codes_[index * score_count() + score];
  }
  std::string ColumnsText(std::span<const Scaling::Input> inputs, size_t score,
                          double origin) const;
  std::string WordsText(const Vocabulary& vocabulary, size_t score) const;

  std::string kind_;
  Features features_;
  Matrix dense_weights_;
  // A word's weights are whole multiples of its unit, from -127 to 127, which makes them a quarter
  // of the size. A word's largest weight loses nothing.
  std::vector<float> term_units_;
  std::vector<int8_t> term_codes_;
  ScoreCalibration calibration_;
};

}  // namespace lyceum::learning
