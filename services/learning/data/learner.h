// A learner turns a `Dataset` into a `Predictor`. It names its own options in a `LearnerEntry`,
// which is listed in services/learning/models/registry.cc. Reading files, reports,
// cross-validation and the model file's frame are written once, over this interface.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "services/core/context.h"
#include "services/core/options.h"
#include "services/learning/data/dataset.h"

namespace lyceum::learning {

struct WordWeight {
  uint32_t word;
  float weight;
};

// Its const functions are safe for several threads. Any data that it is given has the schema that
// it was trained or loaded with.
class Predictor {
 public:
  virtual ~Predictor() = default;

  // Fills `out` for as many rows of `data`, from `first_row` on: with the probability of each class
  // or, for a regression, with one number. A row's result does not depend on the other rows.
  virtual void Predict(const Dataset& data, size_t first_row, MatrixRef out) const = 0;

  virtual void Save(ArchiveWriter& writer) const = 0;

  // One line, such as "forest of 100 trees, 201,442 nodes".
  virtual std::string Summary() const = 0;
  // The whole model for people, and for Graphviz; empty if it has no such form.
  virtual std::string Text(const Schema& /*schema*/) const { return ""; }
  virtual std::string Graphviz(const Schema& /*schema*/) const { return ""; }

  // How much each word of a row speaks for a class against the others; empty if it cannot say.
  virtual std::vector<WordWeight> WeighWords(const Dataset& /*data*/, size_t /*row*/,
                                             uint32_t /*label*/) const {
    return {};
  }

  // The predictor that training on its rows and `more` together would give, or null if it cannot
  // learn that way. The schema of `more` may have further classes, categories and words at the end.
  virtual std::unique_ptr<Predictor> Updated(const Dataset& /*more*/) const { return nullptr; }
};

// Predictions for rows that had no part in making them.
struct HeldOut {
  std::string method;  // Completes "measured on ...", such as "out-of-bag rows".
  std::vector<uint32_t> rows;
  Matrix predictions;
};

struct Trained {
  std::unique_ptr<Predictor> predictor;
  // From a learner that has them anyway. Otherwise a report costs a second run.
  std::optional<HeldOut> held_out;
};

struct LearnerEntry {
  Description description;
  // With the same seed and one thread it gives the same predictor. Once the context has stopped it
  // returns the best one so far, or a null one. A unit of work is an epoch or a tree.
  absl::StatusOr<Trained> (*train)(const Dataset& data, const OptionValues& options,
                                   Context& context);
  // Checks every size and index. The result is dropped unless `reader.ok()`.
  std::unique_ptr<Predictor> (*load)(ArchiveReader& reader, const Schema& schema);
  // Otherwise it gets no words, and the most common ones as features of 0 or 1.
  bool reads_words = false;
  bool is_regression = false;
};

inline uint64_t SeedOf(const Context& context) { return context.seed().value_or(0); }

inline absl::Status Diverged() {
  return BadInput("DIVERGED", "training diverged; try a lower --option rate");
}

}  // namespace lyceum::learning
