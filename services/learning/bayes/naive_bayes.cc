#include "services/learning/bayes/naive_bayes.h"

#include <fmt/core.h>

#include "absl/strings/str_join.h"
#include "services/core/text.h"

namespace lyceum::learning {
namespace {

constexpr std::array<std::string_view, 4> kModelNames = {"Gaussian", "Bernoulli", "multinomial",
                                                         "complement"};
// The score of a class without rows: below any sum of likelihoods.
constexpr double kNever = -1e300;

EventModel WordModel(const BayesSettings& settings, const Schema& schema) {
  // The complement model has no prior, and its scores do not mix with true likelihoods.
  const bool suits_complement = schema.class_count() > 2 && schema.features.empty();
  return settings.words.value_or(suits_complement ? EventModel::kComplement
                                                  : EventModel::kMultinomial);
}

std::unique_ptr<Evidence> NumberEvidence(const BayesSettings& settings,
                                         std::vector<uint32_t> columns) {
  if (settings.numbers == EventModel::kGaussian) return GaussianEvidence(std::move(columns));
  if (settings.numbers == EventModel::kBernoulli)
    return BernoulliEvidence(std::move(columns), settings.threshold, settings.alpha);
  return NumberCountEvidence(std::move(columns), settings.numbers, settings.alpha);
}

}  // namespace

NaiveBayes::NaiveBayes(const BayesSettings& settings, const Schema& schema) : settings_(settings) {
  std::vector<uint32_t> numbers;
  for (uint32_t column = 0; column < schema.features.size(); ++column) {
    if (schema.features[column].is_category()) {
      evidence_.push_back(CategoryEvidence(column, settings.m));
    } else {
      numbers.push_back(column);
    }
  }
  std::vector<std::string> kinds;
  if (!evidence_.empty()) kinds.push_back(Counted(evidence_.size(), "category column"));
  const auto note_model = [&](EventModel model, const std::string& subject) {
    kinds.push_back(fmt::format("{} ({})", subject, kModelNames[static_cast<size_t>(model)]));
    uses_prior_ = uses_prior_ && model != EventModel::kComplement;
  };
  if (!numbers.empty()) {
    note_model(settings.numbers, Counted(numbers.size(), "number column"));
    evidence_.push_back(NumberEvidence(settings, std::move(numbers)));
  }
  if (!schema.text_columns.empty()) {
    const EventModel model = WordModel(settings, schema);
    note_model(model, Counted(schema.vocabulary.size(), "word"));
    evidence_.push_back(WordEvidence(model, settings.alpha, settings.is_damped));
  }
  kinds_ = kinds.empty() ? "no columns" : absl::StrJoin(kinds, ", ");
}

std::unique_ptr<Predictor> NaiveBayes::Train(const BayesSettings& settings, const Dataset& data,
                                             Context& context) {
  auto model = std::make_unique<NaiveBayes>(settings, *data.schema);
  return model->Learn(data, context) ? std::move(model) : nullptr;
}

std::unique_ptr<Predictor> NaiveBayes::Updated(const Dataset& more) const {
  auto model = std::make_unique<NaiveBayes>(settings_, *more.schema);
  model->class_rows_ = class_rows_;
  for (size_t i = 0; i < evidence_.size(); ++i) model->evidence_[i]->CopyStatistics(*evidence_[i]);
  Context unlimited;
  model->Learn(more, unlimited);
  return model;
}

bool NaiveBayes::Learn(const Dataset& data, Context& context) {
  const size_t class_count = data.schema->class_count();
  const auto each_row = [&](auto add) {
    for (uint32_t row = 0; row < data.size(); ++row) add(data.labels[row], row);
  };
  const Lesson lesson{data, JaggedArray<uint32_t>::Grouped(class_count, each_row), context};
  class_rows_.resize(class_count);
  for (const uint32_t label : data.labels) ++class_rows_[label];
  for (const auto& evidence : evidence_) {
    evidence->Learn(lesson);
    if (context.stopped()) return false;
  }
  Weigh(*data.schema);
  return true;
}

void NaiveBayes::Weigh(const Schema& schema) {
  for (const double rows : class_rows_)
    log_priors_.push_back(rows == 0 ? kNever : std::log(uses_prior_ ? rows : 1));
  for (const auto& evidence : evidence_) evidence->Weigh(schema, class_rows_);
}

void NaiveBayes::Predict(const Dataset& data, size_t first_row, MatrixRef out) const {
  // Below this a probability would be a denormal float, which is slow.
  constexpr float kLeastLog = -75;
  Eigen::ArrayXd scores(out.cols());
  Eigen::ArrayXf shares(out.cols());
  for (Eigen::Index row = 0; row < out.rows(); ++row) {
    std::ranges::copy(log_priors_, scores.data());
    for (const auto& evidence : evidence_)
      evidence->AddScores(data, first_row + row, std::span(scores.data(), log_priors_.size()));
    shares = (scores - scores.maxCoeff()).max(kLeastLog).cast<float>();
    shares = (shares.exp() - 2 * std::exp(kLeastLog)).max(0);
    out.row(row) = shares / shares.sum();
  }
}

std::vector<WordWeight> NaiveBayes::WeighWords(const Dataset& data, size_t row,
                                               uint32_t label) const {
  if (!data.has_words()) return {};
  // The class against the mean of the others that have rows.
  std::vector<double> contrast(class_rows_.size());
  for (size_t other = 0; other < contrast.size(); ++other)
    contrast[other] = other != label && class_rows_[other] > 0 ? 1 : 0;
  const double others = std::reduce(contrast.begin(), contrast.end());
  if (others == 0) return {};
  for (double& factor : contrast) factor /= -others;
  contrast[label] = 1;
  return evidence_.back()->WeighWords(data, row, contrast);
}

std::string NaiveBayes::Summary() const { return "naive Bayes over " + kinds_; }

std::string NaiveBayes::Text(const Schema& schema) const {
  ClassTable table(schema.label);
  const double rows = std::reduce(class_rows_.begin(), class_rows_.end());
  table.AddRow("share of rows", [&](size_t label) { return class_rows_[label] / rows; });
  for (const auto& evidence : evidence_) evidence->Describe(schema, table);
  return table.text();
}

void NaiveBayes::Save(ArchiveWriter& writer) const {
  writer.Put(settings_.numbers);
  writer.Put(settings_.words.value_or(EventModel::kGaussian));  // Which words cannot have.
  writer.Put<uint8_t>(settings_.is_damped ? 1 : 0);
  for (const double number : {settings_.m, settings_.alpha, settings_.threshold})
    writer.Put(number);
  writer.PutArray(class_rows_);
  for (const auto& evidence : evidence_) evidence->Save(writer);
}

std::unique_ptr<Predictor> NaiveBayes::Load(ArchiveReader& reader, const Schema& schema) {
  BayesSettings settings{.numbers = reader.GetEnum(EventModel::kComplement)};
  const EventModel words = reader.GetEnum(EventModel::kComplement);
  if (words != EventModel::kGaussian) settings.words = words;
  settings.is_damped = reader.GetEnum<uint8_t>(1) == 1;
  for (double* number : {&settings.m, &settings.alpha, &settings.threshold}) {
    *number = reader.Get<double>();
    reader.Require(std::abs(*number) <= BayesSettings::kMost);
  }
  auto model = std::make_unique<NaiveBayes>(settings, schema);
  const std::vector<double>& rows = model->class_rows_ = reader.GetArray<double>();
  if (!reader.Require(rows.size() == schema.class_count() && !rows.empty())) return nullptr;
  const auto [least, most] = std::ranges::minmax(rows);
  reader.Require(least >= 0 && most > 0 && most < kLargestStatistic);
  for (const auto& evidence : model->evidence_) evidence->Load(reader, schema);
  if (!reader.ok()) return nullptr;
  model->Weigh(schema);
  return model;
}

}  // namespace lyceum::learning
