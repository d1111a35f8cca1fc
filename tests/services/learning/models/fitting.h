#pragma once

#include <fmt/core.h>

#include <string>

#include "services/core/random.h"
#include "services/learning/models/method.h"
#include "tests/support/datasets.h"

namespace lyceum::test {

// Every kind of column. Each but the date tells the classes apart, unless it is missing.
inline std::string MixedTable(int rows) {
  std::string text = "size,colour,day,remark,weight,kind\n";
  for (int i = 0; i < rows; ++i) {
    const bool is_small = i % 2 == 0;
    text += fmt::format("{},{},2020-01-{:02},it is such a {} thing number n{},{},{}\n",
                        i % 7 == 3 ? "" : std::to_string(i % 5 + (is_small ? 0 : 10)),
                        i % 9 == 4 ? "?" : (is_small ? "red" : "green"), 1 + i % 27,
                        is_small ? "tiny" : "huge", i, is_small ? 1 : 3,
                        is_small ? "fruit/cherry" : "fruit/melon");
  }
  return text;
}

inline learning::Dataset MixedDataFor(const learning::LearnerEntry& learner, int rows = 40) {
  return DatasetFrom(MixedTable(rows), learner.is_regression ? "weight" : "kind",
                     learner.is_regression);
}

inline learning::Fitted Fit(std::string_view learner, const learning::Dataset& data,
                            const OptionTexts& options = {}) {
  Context context;
  return Must(Must(learning::Method::Choose(learner, options)).Fit(data, context));
}

// Row after row.
inline std::vector<float> Predictions(const learning::Model& model, const learning::Dataset& data) {
  std::vector<float> all;
  Context context;
  const absl::Status status = learning::PredictAll(
      *model.predictor, data, context,
      [&](size_t, std::span<const float> row) { all.insert(all.end(), row.begin(), row.end()); });
  if (!status.ok()) throw std::runtime_error(status.ToString());
  return all;
}

}  // namespace lyceum::test
