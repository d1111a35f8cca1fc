#include "services/learning/models/model.h"

#include <fmt/core.h>

namespace lyceum::learning {
namespace {

bool IsSound(std::span<const float> prediction, const Schema& schema) {
  constexpr float kTolerance = 1e-3;
  const auto values = Eigen::ArrayXf::Map(prediction.data(), std::ssize(prediction));
  if (!schema.label.is_category()) return values.allFinite();
  return std::abs(values.sum() - 1) <= kTolerance && values.minCoeff() >= 0;
}

}  // namespace

absl::Status PredictAll(const Predictor& predictor, const Dataset& data, Context& context,
                        const PredictionSink& sink) {
  constexpr size_t kBlockRows = 192;
  constexpr size_t kEffortOfRow = 100;
  Matrix block(std::min(kBlockRows, data.size()), data.schema->output_count());
  for (size_t first = 0; first < data.size(); first += kBlockRows) {
    const size_t count = std::min(kBlockRows, data.size() - first);
    if (context.ShouldStop(count * kEffortOfRow)) break;
    predictor.Predict(data, first, block.topRows(count));
    for (size_t i = 0; i < count; ++i) {
      if (!IsSound(RowOf(block, i), *data.schema)) {
        return BadInput("OUT_OF_RANGE",
                        fmt::format("the values of row {} overflow the model", first + i + 1));
      }
      sink(first + i, RowOf(block, i));
    }
  }
  return absl::OkStatus();
}

}  // namespace lyceum::learning
