#include "services/learning/linear/model.h"

#include <fmt/format.h>

#include "services/core/text.h"
#include "services/learning/linear/row_products.h"

namespace lyceum::learning {
namespace {

// No sum of such weights times inputs overflows.
constexpr float kLargestWeight = 1e18;
constexpr float kLargestCode = 127;

template <typename Values>
bool AreBounded(const Values& weights) {
  return (weights.array().abs() <= kLargestWeight).all();
}

}  // namespace

absl::StatusOr<Trained> LinearModel::From(std::string kind, Features features,
                                          const Matrix& weights, ScoreCalibration calibration,
                                          const Context& context) {
  constexpr float kLeastUnit = 1e-30;
  if (!std::isfinite(weights.sum())) return Diverged();
  if (context.stopped() && weights.isZero(0)) return Trained();
  auto model = std::make_unique<LinearModel>();
  model->dense_weights_ = weights.topRows(features.dense_count());
  model->term_units_.resize(features.term_count());
  model->term_codes_.resize(features.term_count() * weights.cols());
  int8_t* code = model->term_codes_.data();
  for (size_t i = 0; i < features.term_count(); ++i) {
    const size_t row = features.dense_count() + i;
    const float unit = std::max(weights.row(row).cwiseAbs().maxCoeff() / kLargestCode, kLeastUnit);
    model->term_units_[i] = unit;
    for (const float weight : RowOf(weights, row))
      *code++ = static_cast<int8_t>(weight / unit + std::copysign(0.5F, weight));
  }
  model->kind_ = std::move(kind);
  model->features_ = std::move(features);
  model->calibration_ = std::move(calibration);
  if (!model->IsBounded()) return Diverged();
  return Trained{std::move(model)};
}

bool LinearModel::IsBounded() const {
  return AreBounded(dense_weights_) &&
         AreBounded(Eigen::ArrayXf::Map(term_units_.data(), std::ssize(term_units_)));
}

void LinearModel::Predict(const Dataset& data, size_t first_row, MatrixRef out) const {
  std::vector<float> dense(features_.dense_count());
  std::vector<Term> buffer;
  for (Eigen::Index row = 0; row < out.rows(); ++row) {
    const std::span<float> outputs = RowOf(out, row);
    const std::span<float> scores = outputs.last(score_count());
    std::ranges::fill(outputs, 0);
    features_.WriteDense(data, first_row + row, dense.data());
    AddScores(dense, dense_weights_.data(), scores);
    const std::span<Term> terms = features_.TermsOf(data, first_row + row, buffer);
    for (Term& term : terms) {
      __builtin_prefetch(&term_codes_[term.index * score_count()]);
      term.value *= term_units_[term.index];
    }
    AddScores(terms, term_codes_.data(), scores);
    calibration_.Apply(outputs);
    if (data.schema->label.is_category()) Softmax(outputs);
  }
}

std::vector<WordWeight> LinearModel::WeighWords(const Dataset& data, size_t row,
                                                uint32_t label) const {
  std::vector<Term> buffer;
  std::vector<WordWeight> weights;
  for (const auto [index, value] : features_.TermsOf(data, row, buffer)) {
    float lead = TermWeight(index, 0);
    if (score_count() > 1) {
      float total = 0;
      for (size_t score = 0; score < score_count(); ++score) total += TermWeight(index, score);
      const float own = TermWeight(index, label);
      lead = own - (total - own) / (score_count() - 1);
    } else if (data.schema->label.is_category() && label == 0) {
      lead = -lead;
    }
    weights.push_back({features_.WordOf(index), Bounded(calibration_.factor * lead * value)});
  }
  return weights;
}

std::string LinearModel::Summary() const {
  const std::string inputs = Counted(features_.dense_count() - 1, "input");
  const std::string words = Counted(features_.term_count(), "word");
  if (features_.term_count() == 0) return fmt::format("{}, {}", kind_, inputs);
  if (features_.dense_count() == 1) return fmt::format("{}, {}", kind_, words);
  return fmt::format("{}, {} and {}", kind_, inputs, words);
}

void LinearModel::Save(ArchiveWriter& writer) const {
  writer.PutArray(kind_);
  features_.Save(writer);
  writer.PutMatrix(dense_weights_);
  writer.PutArray(term_units_);
  writer.PutArray(term_codes_);
  writer.Put(calibration_.factor);
  writer.PutArray(calibration_.offsets);
}

std::unique_ptr<Predictor> LinearModel::Load(ArchiveReader& reader, const Schema& schema) {
  auto model = std::make_unique<LinearModel>();
  model->kind_ = reader.GetString();
  model->features_ = Features::Load(reader, schema);
  model->dense_weights_ = reader.GetMatrix();
  model->term_units_ = reader.GetArray<float>();
  model->term_codes_ = reader.GetArray<int8_t>();
  model->calibration_.factor = reader.Get<float>();
  model->calibration_.offsets = reader.GetArray<float>();
  const size_t terms = model->features_.term_count();
  reader.Require(std::cmp_equal(model->dense_weights_.rows(), model->features_.dense_count()) &&
                 model->score_count() == ScoreCount(schema) && model->score_count() > 0 &&
                 model->term_units_.size() == terms &&
                 model->term_codes_.size() == terms * model->score_count() &&
                 model->calibration_.offsets.size() == schema.output_count() && model->IsBounded());
  return model;
}

}  // namespace lyceum::learning
