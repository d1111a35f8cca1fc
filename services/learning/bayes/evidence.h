// Naive Bayes multiplies the likelihoods of independent pieces of evidence. Each piece keeps
// sufficient statistics, which are all that is stored, and works out its weights from them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "services/learning/bayes/class_table.h"
#include "services/learning/data/learner.h"

namespace lyceum::learning {

// Stands in for none. A likelihood of zero then loses to all others, yet has a logarithm.
constexpr double kLeastSmoothing = 1e-30;
// For stored statistics: above any real one, and far from overflow.
constexpr double kLargestStatistic = 1e80;

// The numbers are stored.
enum class EventModel : uint8_t { kGaussian, kBernoulli, kMultinomial, kComplement };

// New rows, and for each class those that have it.
struct Lesson {
  const Dataset& data;
  JaggedArray<uint32_t> rows_of_class;
  Context& context;
};

class Evidence {
 public:
  virtual ~Evidence() = default;

  // From one that was made for the same columns.
  virtual void CopyStatistics(const Evidence& other) = 0;
  // Adds to the statistics. The schema may have grown since the last lesson.
  virtual void Learn(const Lesson& lesson) = 0;
  virtual void Save(ArchiveWriter& writer) const = 0;
  virtual void Load(ArchiveReader& reader, const Schema& schema) = 0;

  // Must follow `Learn` or `Load` before anything below is called.
  virtual void Weigh(const Schema& schema, std::span<const double> class_rows) = 0;
  // Adds each class's log likelihood, give or take a term that all share.
  virtual void AddScores(const Dataset& data, size_t row, std::span<double> scores) const = 0;
  virtual void Describe(const Schema& schema, ClassTable& table) const = 0;
  // What each word of a row adds to the sum of the classes' scores, each times its `contrast`.
  virtual std::vector<WordWeight> WeighWords(const Dataset& /*data*/, size_t /*row*/,
                                             std::span<const double> /*contrast*/) const {
    return {};
  }
};

// One category column. `m` is the weight of the uniform prior, or negative for one a category.
std::unique_ptr<Evidence> CategoryEvidence(uint32_t column, double m);

// All number columns.
std::unique_ptr<Evidence> GaussianEvidence(std::vector<uint32_t> columns);
std::unique_ptr<Evidence> BernoulliEvidence(std::vector<uint32_t> columns, double threshold,
                                            double alpha);
std::unique_ptr<Evidence> NumberCountEvidence(std::vector<uint32_t> columns, EventModel model,
                                              double alpha);

// If `is_damped`, a word that occurs n times in a document counts as log2(1 + n).
std::unique_ptr<Evidence> WordEvidence(EventModel model, double alpha, bool is_damped);

}  // namespace lyceum::learning
