#include "services/learning/linear/features.h"

#include <array>

namespace lyceum::learning {
namespace {

constexpr size_t kTabledCounts = 256;

// The half here and the power of 1.5 below each did better than the usual 1 on validation splits.
float Dampened(float count) { return 1 + std::log(count) / 2; }

float Idf(float rows, float rows_with_word) {
  const float rarity = 1 + std::log((rows + 1) / (rows_with_word + 1));
  return rarity * std::sqrt(rarity);
}

const std::array<float, kTabledCounts>& DampenedCounts() {
  static const auto table = [] {
    std::array<float, kTabledCounts> values{};
    for (size_t count = 1; count < kTabledCounts; ++count) values[count] = Dampened(count);
    return values;
  }();
  return table;
}

float SumOfSquares(std::span<const Term> terms) {
  float sum = 0;
  for (const Term& term : terms) sum += term.value * term.value;
  return sum;
}

}  // namespace

float InputRows::SquaredLength(size_t row) const {
  return dense.row(row).squaredNorm() + SumOfSquares(terms[row]);
}

void Normalise(std::span<Term> terms) {
  const float factor = 1 / std::sqrt(SumOfSquares(terms));
  for (Term& term : terms) term.value *= factor;
}

Features Features::Fit(const Dataset& data, Scaling::Method method) {
  Features features;
  features.scaling_ = Scaling::Fit(data, method);
  std::vector<uint32_t> rows_with(data.schema->vocabulary.size());
  for (const WordCount& count : data.words.values()) ++rows_with[count.word];
  const auto by_rarity = JaggedArray<uint32_t>::Grouped(data.size(), [&](auto add) {
    for (uint32_t word = 0; word < rows_with.size(); ++word) {
      if (rows_with[word] > 0) add(data.size() - rows_with[word], word);
    }
  });
  const size_t kept =
      std::min(by_rarity.value_count(), kMostWordWeights / ScoreCount(*data.schema));
  features.term_of_.resize(rows_with.size());
  for (const uint32_t word : by_rarity.values().first(kept)) {
    const float idf = Idf(data.size(), rows_with[word]);
    features.term_of_[word] = {static_cast<uint32_t>(features.words_.size()), idf};
    features.words_.push_back(word);
  }
  return features;
}

void Features::WriteDense(const Dataset& data, size_t row, float* dense) const {
  dense[0] = 1;
  scaling_.Apply(RowOf(data.values, row), dense + 1);
}

std::span<Term> Features::TermsOf(const Dataset& data, size_t row,
                                  std::vector<Term>& buffer) const {
  if (!data.has_words()) return {};
  const std::array<float, kTabledCounts>& dampened = DampenedCounts();
  if (buffer.size() < data.words[row].size()) buffer.resize(data.words[row].size());
  Term* end = buffer.data();
  for (const auto [word, count] : data.words[row]) {
    const auto [index, idf] = term_of_[word];
    *end = {index,
            idf * (count < kTabledCounts ? dampened[static_cast<int>(count)] : Dampened(count))};
    end += idf > 0 ? 1 : 0;
  }
  const std::span<Term> terms(buffer.data(), end);
  Normalise(terms);
  return terms;
}

InputRows Features::InputsOf(const Dataset& data, size_t copies, Context& context) const {
  const size_t weights = (dense_count() + term_count()) * ScoreCount(*data.schema);
  const size_t floats =
      data.size() * dense_count() + 2 * data.words.value_count() + copies * weights;
  if (!context.FitsInMemory(floats * sizeof(float))) return {};
  InputRows examples{.dense = Matrix(data.size(), dense_count()), .term_count = term_count()};
  std::vector<Term> buffer;
  for (size_t row = 0; row < data.size(); ++row) {
    WriteDense(data, row, RowOf(examples.dense, row).data());
    examples.terms.AddRow(TermsOf(data, row, buffer));
    if (context.ShouldStop(examples.EffortOf(row))) return {};
  }
  return examples;
}

void Features::Save(ArchiveWriter& writer) const {
  scaling_.Save(writer);
  std::vector<float> idfs;
  idfs.reserve(words_.size());
  for (const uint32_t word : words_) idfs.push_back(term_of_[word].value);
  writer.PutArray(words_);
  writer.PutArray(idfs);
}

Features Features::Load(ArchiveReader& reader, const Schema& schema) {
  constexpr float kLargestIdf = 1000;
  Features features;
  features.scaling_ = Scaling::Load(reader, schema);
  features.words_ = reader.GetArray<uint32_t>();
  const std::vector<float> idfs = reader.GetArray<float>();
  features.term_of_.resize(schema.vocabulary.size());
  reader.Require(idfs.size() == features.words_.size());
  for (uint32_t i = 0; i < idfs.size() && reader.ok(); ++i) {
    const uint32_t word = features.words_[i];
    if (reader.Require(word < features.term_of_.size() && idfs[i] >= 1 && idfs[i] <= kLargestIdf))
      features.term_of_[word] = {i, idfs[i]};
  }
  return features;
}

}  // namespace lyceum::learning
