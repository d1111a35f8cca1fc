#pragma once

#include <span>
#include <vector>

#include "services/learning/data/dataset.h"

namespace lyceum::learning {

// Turns a dataset's values into the inputs of a learner that needs plain numbers. A number is
// standardised, a missing one becomes the mean, and a category becomes an input for each of its
// common values. A number that was ever missing in training gets a second input that says so.
class Scaling {
 public:
  // The numbers are stored.
  enum class Method : uint8_t {
    kStandard,  // By the mean and the standard deviation.
    kRange,     // To between 0 and 1.
    kNone,
  };

  // A category's rarer values are treated as missing.
  static constexpr size_t kMostInputsPerCategory = 256;

  // New rows are mostly later than all training rows, where a flexible model says anything at all.
  enum class Dates : uint8_t { kAsTheyAre, kWithinTraining };

  static Scaling Fit(const Dataset& data, Method method = Method::kStandard,
                     Dates dates = Dates::kAsTheyAre);

  size_t input_count() const { return input_count_; }
  // Writes `input_count()` numbers, which are finite whatever the values are.
  void Apply(std::span<const float> values, float* inputs) const;
  Matrix Apply(const Dataset& data) const;

  // Where an input comes from, and for a number how it is scaled: (value - centre) * factor.
  struct Input {
    std::string name;  // "age", "age is missing" or "sex = male".
    double centre = 0;
    double factor = 1;
  };
  std::vector<Input> Describe(const Schema& schema) const;

  void Save(ArchiveWriter& writer) const;
  static Scaling Load(ArchiveReader& reader, const Schema& schema);

 private:
  // The inputs are the numbers, then the marks for missing ones, then the categories.
  struct Category {
    uint32_t column;
    std::vector<uint32_t> kept;     // Its values that have an input.
    std::vector<int32_t> input_of;  // For each value; -1 if it has none.
  };

  void LayOut(const Schema& schema);

  std::vector<uint32_t> number_columns_;
  std::vector<float> centres_;
  std::vector<float> factors_;
  std::vector<float> fillers_;  // The inputs that stand for missing numbers.
  std::vector<uint32_t> bounded_inputs_;
  std::vector<float> bounds_;  // For each of those, its least and its greatest value.
  std::vector<uint32_t> marked_columns_;
  std::vector<Category> categories_;
  size_t input_count_ = 0;
};

}  // namespace lyceum::learning
