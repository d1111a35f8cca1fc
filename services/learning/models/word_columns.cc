#include "services/learning/models/word_columns.h"

#include <fmt/core.h>

#include <numeric>

#include "absl/container/flat_hash_map.h"

namespace lyceum::learning {
namespace {

constexpr size_t kMostWords = 1000;

bool NeedsColumns(const LearnerEntry& learner, const Schema& schema) {
  return !learner.reads_words && !schema.text_columns.empty();
}

std::vector<uint32_t> CommonWords(const Dataset& data) {
  std::vector<uint32_t> documents_with(data.schema->vocabulary.size());
  for (const WordCount& each : data.words.values()) ++documents_with[each.word];
  std::vector<uint32_t> words(documents_with.size());
  std::iota(words.begin(), words.end(), 0);
  std::ranges::stable_sort(words, std::greater(),
                           [&](uint32_t word) { return documents_with[word]; });
  words.resize(std::min(words.size(), kMostWords));
  return words;
}

class WordColumns {
 public:
  WordColumns(const Schema& schema, std::vector<uint32_t> words) : words_(std::move(words)) {
    Schema widened{.features = schema.features, .label = schema.label};
    for (const uint32_t word : words_) {
      column_of_[word] = widened.features.size();
      widened.features.push_back({.name = fmt::format("has {}", schema.vocabulary.word(word))});
    }
    schema_ = std::make_shared<const Schema>(std::move(widened));
  }

  const std::vector<uint32_t>& words() const { return words_; }
  const Schema& schema() const { return *schema_; }

  // Without labels.
  Dataset Widen(const Dataset& data, size_t first_row, size_t count) const {
    Dataset wide{.schema = schema_, .values = Matrix::Zero(count, schema_->features.size())};
    wide.values.leftCols(data.values.cols()) = data.values.middleRows(first_row, count);
    for (size_t row = 0; row < count; ++row) {
      for (const WordCount& each : data.words[first_row + row]) {
        const auto column = column_of_.find(each.word);
        if (column != column_of_.end()) wide.values(row, column->second) = 1;
      }
    }
    return wide;
  }

 private:
  std::vector<uint32_t> words_;
  absl::flat_hash_map<uint32_t, uint32_t> column_of_;
  std::shared_ptr<const Schema> schema_;
};

class OverWordColumns final : public Predictor {
 public:
  OverWordColumns(WordColumns columns, std::unique_ptr<Predictor> inner)
      : columns_(std::move(columns)), inner_(std::move(inner)) {}

  void Predict(const Dataset& data, size_t first_row, MatrixRef out) const override {
    inner_->Predict(columns_.Widen(data, first_row, out.rows()), 0, out);
  }
  void Save(ArchiveWriter& writer) const override {
    writer.PutArray(columns_.words());
    inner_->Save(writer);
  }
  std::string Summary() const override {
    return fmt::format("{}, with the {} most common words as columns", inner_->Summary(),
                       columns_.words().size());
  }
  std::string Text(const Schema& /*schema*/) const override {
    return inner_->Text(columns_.schema());
  }
  std::string Graphviz(const Schema& /*schema*/) const override {
    return inner_->Graphviz(columns_.schema());
  }

 private:
  WordColumns columns_;
  std::unique_ptr<Predictor> inner_;
};

}  // namespace

absl::StatusOr<Trained> TrainOnAnyData(const LearnerEntry& learner, const Dataset& data,
                                       const OptionValues& options, Context& context) {
  if (!NeedsColumns(learner, *data.schema)) return learner.train(data, options, context);
  WordColumns columns(*data.schema, CommonWords(data));
  if (!context.FitsInMemory(data.size() * columns.schema().features.size() * sizeof(float)))
    return Trained();
  Dataset wide = columns.Widen(data, 0, data.size());
  wide.labels = data.labels;
  wide.targets = data.targets;
  LYCEUM_ASSIGN_OR_RETURN(Trained trained, learner.train(wide, options, context));
  if (trained.predictor != nullptr) {
    trained.predictor =
        std::make_unique<OverWordColumns>(std::move(columns), std::move(trained.predictor));
  }
  return trained;
}

std::unique_ptr<Predictor> LoadForAnyData(const LearnerEntry& learner, ArchiveReader& reader,
                                          const Schema& schema) {
  if (!NeedsColumns(learner, schema)) return learner.load(reader, schema);
  std::vector<uint32_t> words = reader.GetArray<uint32_t>();
  const auto is_known = [&](uint32_t word) { return word < schema.vocabulary.size(); };
  if (!reader.Require(words.size() <= kMostWords && std::ranges::all_of(words, is_known)))
    return nullptr;
  WordColumns columns(schema, std::move(words));
  std::unique_ptr<Predictor> inner = learner.load(reader, columns.schema());
  if (inner == nullptr) return nullptr;
  return std::make_unique<OverWordColumns>(std::move(columns), std::move(inner));
}

}  // namespace lyceum::learning
