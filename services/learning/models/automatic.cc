#include "services/learning/models/automatic.h"

#include <fmt/format.h>

#include "services/learning/models/cross_validation.h"

namespace lyceum::learning {
namespace {

// In standard errors. Chance alone gives a lead of this size one time in ten.
constexpr double kClearLead = 1.3;
constexpr size_t kEnoughHeldOut = 2000;
constexpr size_t kLargestFold = 4000;
// A model that missed no more than one fold of so many is not worth training again.
constexpr size_t kManyFolds = 20;

// McNemar's statistic, from the rows that only one of the two got right.
double LeadOf(const Trial& challenger, const Trial& holder) {
  using enum Trial::Mark;
  double wins = 0;
  double losses = 0;
  for (size_t row = 0; row < holder.marks.size(); ++row) {
    wins += challenger.marks[row] == kRight && holder.marks[row] == kWrong ? 1 : 0;
    losses += challenger.marks[row] == kWrong && holder.marks[row] == kRight ? 1 : 0;
  }
  return (wins - losses) / std::sqrt(wins + losses + 1);
}

// A forest grows with its rows, and must still fit in a model file.
OptionTexts ForestOptions(size_t rows) {
  constexpr size_t kUsualTrees = 100;
  constexpr size_t kFewestTrees = 20;
  constexpr size_t kRowsOfAllTrees = 20'000'000;
  if (rows * kUsualTrees <= kRowsOfAllTrees) return {};
  return {{"trees", std::to_string(std::max(kRowsOfAllTrees / rows, kFewestTrees))},
          {"leaf-size", std::to_string(1 + rows * kFewestTrees / kRowsOfAllTrees)}};
}

std::vector<std::string_view> ChallengersFor(const Dataset& data) {
  // From here on a network can learn all that a linear model can.
  constexpr size_t kManyRows = 10'000;
  if (data.has_words()) return {"text"};
  if (data.size() < kManyRows) return {"linear", "network"};
  return {"network"};
}

class Contest {
 public:
  Contest(const Dataset& data, Fitted forest, Trial trial)
      : data_(data), best_(std::move(forest)), best_trial_(std::move(trial)) {
    Note("forest", best_trial_);
  }

  absl::Status Challenge(std::string_view learner, Context& context) {
    LYCEUM_ASSIGN_OR_RETURN(const Method method, Method::Choose(learner));
    const size_t fold_count = std::max<size_t>(data_.size() / kLargestFold, 5);
    CrossValidation validation(method, data_, fold_count, SeedOf(context));
    const Trial& trial = validation.trial();
    while (validation.has_folds_left() && trial.report.rows() < kEnoughHeldOut &&
           IsPromising(trial)) {
      const absl::Status status = validation.RunFold(context);
      // Only defaults were tried, so a learner that fails has merely lost.
      if (!status.ok() || context.stopped()) return absl::OkStatus();
    }
    if (trial.report.rows() == 0) return absl::OkStatus();
    Note(learner, trial);
    if (LeadOf(trial, best_trial_) < kClearLead) return absl::OkStatus();
    best_ = {.model = std::move(validation.last_model())};
    best_trial_ = trial;
    refit_ = fold_count < kManyFolds ? std::optional(method) : std::nullopt;
    return absl::OkStatus();
  }

  Fitted Winner(Context& context) && {
    if (refit_ && !context.stopped()) {
      absl::StatusOr<Fitted> on_all_rows = refit_->Fit(data_, context);
      if (on_all_rows.ok() && !context.stopped()) best_ = *std::move(on_all_rows);
    }
    best_.trial = std::move(best_trial_);
    if (scores_.size() > 1) {
      best_.notes.push_back(
          fmt::format("chose {}, as {} clearly better on held-out rows: {}",
                      best_.model.learner->description.name,
                      best_.model.learner->description.name == "forest" ? "no other is" : "it is",
                      fmt::join(scores_, ", ")));
    }
    return std::move(best_);
  }

  // Whether even a learner without a mistake would have no clear lead.
  bool is_settled() const {
    const double wrong = std::ranges::count(best_trial_.marks, Trial::Mark::kWrong);
    return wrong / std::sqrt(wrong + 1) < kClearLead;
  }

 private:
  // The lead that it must have to go on rises with the rows, from below zero to nearly a clear one.
  bool IsPromising(const Trial& trial) const {
    const double done = static_cast<double>(trial.report.rows()) /
                        static_cast<double>(std::min(data_.size(), kEnoughHeldOut));
    return LeadOf(trial, best_trial_) > kClearLead * (1.6 * done - 0.7);
  }

  void Note(std::string_view learner, const Trial& trial) {
    scores_.push_back(fmt::format("{} {:.1f}%", learner, 100 * trial.report.Accuracy()));
  }

  const Dataset& data_;
  Fitted best_;
  Trial best_trial_;
  std::optional<Method> refit_;
  std::vector<std::string> scores_;
};

}  // namespace

Description AutomaticLearner() {
  return {"auto",
          "the default: text for documents; for a table a forest, unless a network or a linear "
          "model is clearly better on held-out rows"};
}

absl::StatusOr<Fitted> FitAutomatically(const Dataset& data, Context& context) {
  const bool is_text = data.schema->features.empty();
  LYCEUM_ASSIGN_OR_RETURN(
      const Method usual,
      is_text ? Method::Choose("text") : Method::Choose("forest", ForestOptions(data.size())));
  LYCEUM_ASSIGN_OR_RETURN(Fitted fitted, usual.Fit(data, context));
  if (is_text || !fitted.trial || context.stopped()) return fitted;
  Trial trial = *std::move(fitted.trial);
  Contest contest(data, std::move(fitted), std::move(trial));
  for (const std::string_view learner : ChallengersFor(data)) {
    if (!contest.is_settled()) LYCEUM_RETURN_IF_ERROR(contest.Challenge(learner, context));
  }
  return std::move(contest).Winner(context);
}

}  // namespace lyceum::learning
