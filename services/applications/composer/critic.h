// Scores tunes by their features. One network has learnt good tunes from rule-breaking variants,
// and another learns a listener's ratings, which count for more as they add up.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "services/applications/composer/features.h"
#include "services/core/context.h"
#include "services/core/errors.h"
#include "services/core/source_text.h"
#include "services/learning/neural/network.h"

namespace lyceum::composer {

inline constexpr uint32_t kMostStars = 5;
inline constexpr size_t kMaxRatings = 10'000;

// A network over standardised features. Its second output is the score.
struct Ear {
  Features centre;
  Features spread;
  learning::Network network;
};

struct Rating {
  Features features;
  uint32_t stars;  // From 1.
};

// What it has learnt means nothing if the context has stopped.
class Critic {
 public:
  static absl::StatusOr<Critic> Load(const SourceText& file);
  // It has heard only tunes of the composer's.
  static const absl::StatusOr<Critic>& Shipped();

  std::string Save() const;

  // Replaces what it knows of good tunes, and keeps the ratings. There must be a tune.
  void Study(std::span<const Tune> tunes, uint64_t seed, Context& context);
  // A tune's new rating replaces its old one.
  absl::Status Learn(std::span<const Rating> ratings, uint64_t seed, Context& context);

  // From 0 to 1.
  double Score(const Features& features) const;
  size_t rating_count() const { return ratings_.size(); }

 private:
  std::optional<Ear> craft_;
  std::optional<Ear> taste_;  // If there are ratings.
  std::vector<Rating> ratings_;
};

}  // namespace lyceum::composer
