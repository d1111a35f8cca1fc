// What a linear model sees of a row: a constant 1, the scaled columns, and its words by tf-idf.
#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "services/learning/data/scaling.h"

namespace lyceum::learning {

struct Term {
  uint32_t index;  // Among the words that have weights.
  float value;
};

// Training rows. A matrix of weights for them has a row for each input, the dense ones first, and
// a column for each output.
struct InputRows {
  Matrix dense;
  JaggedArray<Term> terms;
  size_t term_count = 0;

  size_t size() const { return terms.size(); }
  size_t dense_count() const { return static_cast<size_t>(dense.cols()); }
  size_t input_count() const { return dense_count() + term_count; }
  size_t EffortOf(size_t row) const { return dense_count() + terms[row].size(); }
  float SquaredLength(size_t row) const;
};

inline std::vector<uint32_t> Indices(size_t count) {
  std::vector<uint32_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

// Two classes need one score, for the second against the first.
inline size_t ScoreCount(const Schema& schema) {
  return schema.output_count() == 2 ? 1 : schema.output_count();
}

// The index of a class's score, or -1 if it has none.
inline int64_t OwnScore(int64_t label, size_t score_count) {
  return score_count == 1 ? label - 1 : label;
}

inline uint32_t BestClass(std::span<const float> scores) {
  if (scores.size() == 1) return scores[0] > 0 ? 1 : 0;
  return LargestAt(scores);
}

// Scales terms to a length of 1.
void Normalise(std::span<Term> terms);

class Features {
 public:
  // If the words would need more weights than this, the rarest are left out.
  static constexpr size_t kMostWordWeights = size_t{1} << 26;

  static Features Fit(const Dataset& data, Scaling::Method method = Scaling::Method::kStandard);

  size_t dense_count() const { return 1 + scaling_.input_count(); }
  size_t term_count() const { return words_.size(); }
  const Scaling& scaling() const { return scaling_; }
  uint32_t WordOf(uint32_t term_index) const { return words_[term_index]; }

  void WriteDense(const Dataset& data, size_t row, float* dense) const;
  // Each is (1 + ln(count) / 2) * idf, before they are normalised. They are written to `buffer`.
  std::span<Term> TermsOf(const Dataset& data, size_t row, std::vector<Term>& buffer) const;
  // Empty if the context stops, or if memory is short for them and `copies` matrices of weights.
  InputRows InputsOf(const Dataset& data, size_t copies, Context& context) const;

  void Save(ArchiveWriter& writer) const;
  static Features Load(ArchiveReader& reader, const Schema& schema);

 private:
  Scaling scaling_;
  std::vector<uint32_t> words_;  // The commonest first, so that their weights share the cache.
  std::vector<Term> term_of_;    // For each word, its index and its idf; 0 if it has no weights.
};

}  // namespace lyceum::learning
