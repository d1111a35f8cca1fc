#include "services/learning/operations/replies.h"

#include "services/learning/models/model_file.h"
#include "services/runtime/artifact.h"

namespace lyceum::learning {
namespace {

v1::ModelDescription::Column ColumnMessage(const Column& column) {
  static_assert(static_cast<int>(Column::Kind::kText) + 1 == v1::COLUMN_KIND_TEXT);
  v1::ModelDescription::Column message;
  message.set_name(column.name);
  message.set_kind(static_cast<v1::ColumnKind>(static_cast<int>(column.kind) + 1));
  message.mutable_categories()->Assign(column.categories.begin(), column.categories.end());
  return message;
}

v1::QualityReport::Classification ClassificationOf(const Report& report) {
  v1::QualityReport::Classification message;
  message.set_accuracy(report.Accuracy());
  message.set_kappa(report.Kappa());
  message.set_log_loss(report.LogLoss());
  message.set_zero_one_loss(1 - report.Accuracy());
  for (const Report::ClassFigures& figures : report.ByClass()) {
    v1::QualityReport::Class& each = *message.add_classes();
    each.set_name(report.classes()[message.classes_size() - 1]);
    each.set_rows(figures.rows);
    each.set_precision(figures.precision);
    each.set_recall(figures.recall);
    each.set_f1(figures.f1);
  }
  for (const auto& [classes, rows] : report.confusion()) {
    v1::QualityReport::Confusion& cell = *message.add_confusion();
    cell.set_actual(report.classes()[classes.first]);
    cell.set_predicted(report.classes()[classes.second]);
    cell.set_rows(rows);
  }
  return message;
}

}  // namespace

v1::ModelDescription DescriptionOf(const Model& model) {
  const Schema& schema = *model.schema;
  v1::ModelDescription message;
  message.set_learner(std::string(model.learner->description.name));
  message.mutable_options()->insert(model.options.begin(), model.options.end());
  message.set_summary(model.predictor->Summary());
  message.set_rows(model.rows);
  *message.mutable_label() = ColumnMessage(schema.label);
  for (const Column& column : schema.features)
    message.mutable_columns()->Add(ColumnMessage(column));
  for (const std::string& name : schema.text_columns)
    message.mutable_columns()->Add(ColumnMessage({name, Column::Kind::kText}));
  message.set_words(schema.vocabulary.size());
  message.set_quality(model.quality);
  return message;
}

v1::QualityReport ReportMessage(const Report& report) {
  v1::QualityReport message;
  message.set_measured_on(report.measured_on());
  message.set_rows(report.rows());
  if (report.is_regression()) {
    message.mutable_regression()->set_rmse(report.RootMeanSquaredError());
    message.mutable_regression()->set_mae(report.MeanAbsoluteError());
    message.mutable_regression()->set_r_squared(report.RSquared());
  } else {
    *message.mutable_classification() = ClassificationOf(report);
  }
  return message;
}

absl::Status AddModel(Model& model, const Report& report, const std::string& name,
                      v1::TrainResponse& reply) {
  if (report.rows() > 0) {
    model.quality = report.Gist();
    *reply.mutable_report() = ReportMessage(report);
  }
  *reply.mutable_description() = DescriptionOf(model);
  LYCEUM_ASSIGN_OR_RETURN(*reply.mutable_model(), MakeArtifact(SaveModel(model), name));
  return absl::OkStatus();
}

}  // namespace lyceum::learning
