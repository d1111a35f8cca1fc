#include "services/learning/models/cross_validation.h"

#include <fmt/core.h>

namespace lyceum::learning {

CrossValidation::CrossValidation(const Method& method, const Dataset& data, size_t fold_count,
                                 uint64_t seed)
    : method_(method),
      data_(data),
      fold_count_(std::min(fold_count, data.size())),
      folds_(StratifiedFolds(data, fold_count_, seed)),
      trial_(data, "held-out rows") {}

absl::Status CrossValidation::RunFold(Context& context) {
  if (context.ShouldStop(data_.size())) return absl::OkStatus();
  context.ReportProgress([&] {
    return Progress{"validating", {{"fold", static_cast<double>(fold_scores_.size() + 1)}}};
  });
  const Split split = SplitAt(folds_, fold_scores_.size());
  LYCEUM_ASSIGN_OR_RETURN(Fitted fitted, method_.Fit(data_.Subset(split.kept), context));
  if (context.stopped()) return absl::OkStatus();
  Trial trial = trial_;
  Report fold_report(data_.schema->label.categories, "");
  LYCEUM_RETURN_IF_ERROR(PredictAll(*fitted.model.predictor, data_.Subset(split.held_out), context,
                                    [&](size_t index, std::span<const float> prediction) {
                                      trial.Add(data_, split.held_out[index], prediction);
                                      fold_report.Add(data_, split.held_out[index], prediction);
                                    }));
  if (context.stopped()) return absl::OkStatus();
  trial_ = std::move(trial);
  fold_scores_.push_back(fold_report.Score());
  last_model_ = std::move(fitted.model);
  if (!has_folds_left())
    trial_.report.set_measured_on(fmt::format("rows in {}-fold cross-validation", fold_count_));
  return absl::OkStatus();
}

}  // namespace lyceum::learning
