#include "services/learning/models/synthetic.h"

#include <fmt/core.h>

#include "services/core/csv.h"
#include "services/learning/models/training.h"

namespace lyceum::learning {
namespace {

Dataset Joined(const Dataset& first, const Dataset& second) {
  Dataset both{.schema = first.schema,
               .values = Matrix(first.size() + second.size(), first.values.cols()),
               .labels = first.labels};
  both.values << first.values, second.values;
  both.labels.insert(both.labels.end(), second.labels.begin(), second.labels.end());
  return both;
}

// Nothing once the context has stopped.
absl::StatusOr<std::optional<double>> ErrorOf(const Model& model, const Reading& test,
                                              Context& context) {
  if (context.stopped()) return std::nullopt;
  LYCEUM_ASSIGN_OR_RETURN(const Report report, Evaluate(model, test, "test rows", context));
  return context.stopped() ? std::nullopt : std::optional(1 - report.Accuracy());
}

}  // namespace

absl::StatusOr<const ClassMixtures*> MixturesOf(const Model& model) {
  if (!model.schema->text_columns.empty()) {
    return BadInput("CANNOT_SAMPLE",
                    fmt::format("text cannot be drawn; fit again with --column '{}=ignored'",
                                model.schema->text_columns.front()));
  }
  if (const auto* mixtures = dynamic_cast<const ClassMixtures*>(model.predictor.get()))
    return mixtures;
  return BadInput("CANNOT_SAMPLE",
                  fmt::format("only a mixture can draw rows, and this is a {} model",
                              model.learner->description.name));
}

std::string ToCsv(const Dataset& data, Context& context) {
  const Schema& schema = *data.schema;
  std::string text;
  for (const Column& column : schema.features) text.append(CsvCell(column.name)).push_back(',');
  text.append(CsvCell(schema.label.name)).push_back('\n');
  for (size_t row = 0; row < data.size(); ++row) {
    if (context.ShouldStop(50 * schema.features.size()) || !context.FitsInMemory(4 * text.size()))
      break;
    for (size_t i = 0; i < schema.features.size(); ++i) {
      const Column& column = schema.features[i];
      const std::string value = column.Spell(data.values(row, i));
      text.append(column.is_category() ? CsvCell(value) : value).push_back(',');
    }
    text.append(CsvCell(schema.label.categories[data.labels[row]])).push_back('\n');
  }
  return text;
}

absl::StatusOr<SyntheticErrors> CompareSynthetic(const SyntheticPlan& plan, const Dataset& real,
                                                 const Reading& test, Context& context) {
  const auto network_error = [&](const Dataset& rows) -> absl::StatusOr<std::optional<double>> {
    if (context.stopped()) return std::nullopt;
    LYCEUM_ASSIGN_OR_RETURN(const Fitted network, plan.network.Fit(rows, context));
    return ErrorOf(network.model, test, context);
  };
  SyntheticErrors errors;
  LYCEUM_ASSIGN_OR_RETURN(const Fitted fitted, plan.mixtures.Fit(real, context));
  if (context.stopped()) return errors;
  LYCEUM_ASSIGN_OR_RETURN(const ClassMixtures* const mixtures, MixturesOf(fitted.model));
  LYCEUM_ASSIGN_OR_RETURN(errors.mixtures, ErrorOf(fitted.model, test, context));
  LYCEUM_ASSIGN_OR_RETURN(errors.real, network_error(real));
  for (const double scale : plan.scales) {
    Random random(SeedOf(context));  // The same draws for each scale, so that only it differs.
    const Dataset drawn = mixtures->Draw(real.schema, plan.rows, scale, random, context);
    if (context.stopped()) break;
    LYCEUM_ASSIGN_OR_RETURN(const std::optional<double> synthetic, network_error(drawn));
    LYCEUM_ASSIGN_OR_RETURN(const std::optional<double> both, network_error(Joined(real, drawn)));
    if (synthetic && both) errors.trials.push_back({scale, *synthetic, *both});
  }
  return errors;
}

}  // namespace lyceum::learning
