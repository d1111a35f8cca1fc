// SampleMixture and CompareSynthetic.
#include "services/learning/models/synthetic.h"

#include <fmt/core.h>

#include "services/learning/operations/inputs.h"
#include "services/learning/operations/mixtures.h"
#include "services/learning/operations/replies.h"
#include "services/runtime/running.h"

namespace lyceum::learning {
namespace {

absl::Status CheckScale(double scale) {
  if (scale >= 0 && scale <= 1000) return absl::OkStatus();
  return BadInput("INVALID_OPTION", "a scale must be from 0 to 1000");
}

absl::Status CheckRows(uint64_t rows, const Schema& schema, uint64_t most_cells) {
  const uint64_t most = most_cells / (schema.features.size() + 1);
  if (rows <= most) return absl::OkStatus();
  return BadInput("INVALID_OPTION", fmt::format("at most {} such rows can be drawn at once", most));
}

absl::StatusOr<SyntheticPlan> PlanFrom(const v1::CompareSyntheticRequest& request) {
  constexpr int kMostScales = 100;
  if (request.scales_size() > kMostScales)
    return BadInput("INVALID_OPTION", fmt::format("give at most {} scales", kMostScales));
  SyntheticPlan plan{.scales = {request.scales().begin(), request.scales().end()},
                     .rows = request.synthetic_rows()};
  if (plan.scales.empty()) plan.scales = {0.25, 0.5, 1, 2, 4};
  for (const double scale : plan.scales) LYCEUM_RETURN_IF_ERROR(CheckScale(scale));
  LYCEUM_ASSIGN_OR_RETURN(plan.mixtures, MixtureMethodFrom(request.settings()));
  const auto& options = request.network_options();
  LYCEUM_ASSIGN_OR_RETURN(plan.network,
                          Method::Choose("network", {options.begin(), options.end()}));
  return plan;
}

// Without a file of its own, they are taken out of `real`.
absl::StatusOr<Reading> TestRows(const v1::CompareSyntheticRequest& request, Reading& real,
                                 Context& context) {
  constexpr double kTestShare = 0.2;
  if (request.has_test_data()) {
    return RowsFrom(request.test_data(), request.test_labels(), real.data.schema, Purpose::kTest,
                    context);
  }
  const Split split = HoldOut(real.data, kTestShare, SeedOf(context));
  if (split.held_out.empty()) return BadInput("INVALID_DATA", "there are too few rows to test on");
  Reading test{.data = real.data.Subset(split.held_out), .classes = real.classes};
  real.data = real.data.Subset(split.kept);
  return test;
}

}  // namespace

absl::StatusOr<v1::SampleMixtureResponse> SampleMixtureOperation(
    const v1::SampleMixtureRequest& request, Context& context) {
  constexpr uint64_t kUsualRows = 1000;
  constexpr uint64_t kMostCells = 16'000'000;
  const double scale = request.has_scale() ? request.scale() : 1;
  LYCEUM_RETURN_IF_ERROR(CheckScale(scale));
  LYCEUM_ASSIGN_OR_RETURN(const auto loaded, ModelFrom(request.model(), context));
  if (context.stopped()) return Stopped<v1::SampleMixtureResponse>(context);
  const Model& model = loaded->model;
  LYCEUM_ASSIGN_OR_RETURN(const ClassMixtures* const mixtures, MixturesOf(model));
  const uint64_t rows = request.rows() == 0 ? kUsualRows : request.rows();
  LYCEUM_RETURN_IF_ERROR(CheckRows(rows, *model.schema, kMostCells));
  v1::SampleMixtureResponse reply;
  reply.set_outcome(v1::OUTCOME_SOLVED);
  reply.set_seed(SeedOrFresh(context));
  Random random(reply.seed());
  const Dataset drawn = mixtures->Draw(model.schema, rows, scale, random, context);
  if (!context.stopped()) reply.set_csv(ToCsv(drawn, context));
  return context.stopped() ? Stopped<v1::SampleMixtureResponse>(context) : std::move(reply);
}

absl::StatusOr<v1::CompareSyntheticResponse> CompareSyntheticOperation(
    const v1::CompareSyntheticRequest& request, Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(SyntheticPlan plan, PlanFrom(request));
  LYCEUM_ASSIGN_OR_RETURN(Reading real, TrainingRowsFrom(request.data(), request.labels(),
                                                         request.settings(), {}, context));
  if (context.stopped()) return Stopped<v1::CompareSyntheticResponse>(context);
  LYCEUM_ASSIGN_OR_RETURN(const Reading test, TestRows(request, real, context));
  if (context.stopped()) return Stopped<v1::CompareSyntheticResponse>(context);
  if (plan.rows == 0) plan.rows = real.data.size();
  LYCEUM_RETURN_IF_ERROR(CheckRows(plan.rows, *real.data.schema, kMaxCells));
  LYCEUM_ASSIGN_OR_RETURN(const SyntheticErrors errors,
                          CompareSynthetic(plan, real.data, test, context));

  v1::CompareSyntheticResponse reply;
  reply.set_outcome(OutcomeSoFar(context));
  if (errors.mixtures) reply.set_mixture_error(*errors.mixtures);
  if (errors.real) reply.set_real_error(*errors.real);
  for (const SyntheticErrors::AtScale& each : errors.trials) {
    v1::CompareSyntheticResponse::Trial& trial = *reply.add_trials();
    trial.set_scale(each.scale);
    trial.set_synthetic_error(each.synthetic);
    trial.set_both_error(each.both);
  }
  reply.set_real_rows(real.data.size());
  reply.set_synthetic_rows(plan.rows);
  reply.set_test_rows(test.data.size());
  AddNotes(real.notes, reply);
  AddNotes(test.notes, reply, "in the test rows, ");
  return reply;
}

}  // namespace lyceum::learning
