// Sums up how well predictions match the labels or targets of their rows.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "services/learning/data/dataset.h"

namespace lyceum::learning {

class Report {
 public:
  // No classes stand for a regression. `measured_on` is such as "out-of-bag rows".
  Report(std::vector<std::string> classes, std::string measured_on)
      : classes_(std::move(classes)), measured_on_(std::move(measured_on)) {}

  // A class beyond the end of the prediction has a probability of zero.
  void Add(const Dataset& data, size_t row, std::span<const float> prediction);

  const std::vector<std::string>& classes() const { return classes_; }
  bool is_regression() const { return classes_.empty(); }
  const std::string& measured_on() const { return measured_on_; }
  void set_measured_on(std::string rows) { measured_on_ = std::move(rows); }
  uint64_t rows() const { return rows_; }

  // All figures need at least one row.
  double Accuracy() const { return Mean(static_cast<double>(right_)); }
  double Kappa() const;
  double LogLoss() const { return Mean(log_loss_); }

  struct ClassFigures {
    uint64_t rows = 0;
    uint64_t predictions = 0;
    double precision = 0;
    double recall = 0;
    double f1 = 0;
  };
  std::vector<ClassFigures> ByClass() const;
  // The rows of each actual and predicted class.
  using Confusion = std::map<std::pair<uint32_t, uint32_t>, uint64_t>;
  const Confusion& confusion() const { return confusion_; }

  double RootMeanSquaredError() const { return std::sqrt(Mean(squared_error_)); }
  double MeanAbsoluteError() const { return Mean(absolute_error_); }
  double RSquared() const { return spread_ > 0 ? 1 - squared_error_ / spread_ : 0; }

  // The accuracy, or for a regression the root of the mean squared error.
  double Score() const { return is_regression() ? RootMeanSquaredError() : Accuracy(); }
  // "96.2% right on 16000 out-of-bag rows"
  std::string Gist() const;

 private:
  double Mean(double sum) const { return sum / static_cast<double>(rows_); }

  std::vector<std::string> classes_;
  std::string measured_on_;
  uint64_t rows_ = 0;
  uint64_t right_ = 0;
  double log_loss_ = 0;
  Confusion confusion_;
  double squared_error_ = 0;
  double absolute_error_ = 0;
  double mean_target_ = 0;
  double spread_ = 0;  // The targets' squared distances from their mean.
};

}  // namespace lyceum::learning
