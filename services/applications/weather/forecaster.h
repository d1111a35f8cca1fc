// Forecasts one station's condition with any classifier of services/learning. A model says nothing
// about a time before the last hour that it learnt from, so no forecast or score has seen its
// future. No result means anything if the context has stopped.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "services/applications/weather/features.h"
#include "services/learning/models/model.h"

namespace lyceum::weather {

struct Forecaster {
  const Station& station() const { return recent.stations[features.question().station]; }

  Features features;
  // Its readings, or for naive Bayes the last ones. Pass them to `ReadReadings` as `known`.
  Readings recent;
  Hour learnt_until = 0;
  std::vector<uint64_t> condition_hours;  // How often it has had to learn each condition.
  // Probabilities are raised to this power. Naive Bayes needs that, since readings are far from
  // independent.
  float sharpness = 1;
  learning::Model classifier;
};

// Zero or nothing stands for the default.
struct Settings {
  std::string station;
  uint32_t hours_ahead = 0;
  uint32_t change_hours = 0;
  uint32_t buckets = 0;
  std::string learner;
  OptionTexts options;
  bool is_untempered = false;
};

absl::StatusOr<Forecaster> Train(const Readings& readings, const Settings& settings,
                                 Context& context);

// Adds to the counts of naive Bayes the hours after those that it has learnt. Any other learner is
// trained again on all of `readings`. Buckets stay.
absl::StatusOr<Forecaster> Update(const Forecaster& old, const Readings& readings,
                                  Context& context);

struct Forecast {
  Hour made_at;
  std::string condition_now;         // Empty if it is not known.
  std::vector<float> probabilities;  // Of the classifier's classes.
};
// By default at the last hour at which the station has a reading.
absl::StatusOr<Forecast> Predict(const Forecaster& forecaster, const Readings& readings,
                                 std::optional<Hour> at, Context& context);

struct Scores {
  Hour first;  // At which a forecast was made.
  Hour last;
  uint64_t hours;
  double accuracy;
  double log_loss;
  double same_as_now;
  // Of the rule that gives each condition its share of the training hours.
  std::string commonest;
  double commonest_accuracy;
  double commonest_log_loss;
};
// On the hours from `learnt_until` on; nothing if there are none.
absl::StatusOr<std::optional<Scores>> Score(const Forecaster& forecaster, const Readings& readings,
                                            Context& context);
// Trains on the first four fifths of the hours, and scores on the rest.
absl::StatusOr<std::optional<Scores>> ScoreOnLastFifth(const Readings& readings,
                                                       const Settings& settings, Context& context);

// One line on what it forecasts, and from what.
std::string Summary(const Forecaster& forecaster);

std::string Save(const Forecaster& forecaster);
absl::StatusOr<Forecaster> Load(const SourceText& file);

}  // namespace lyceum::weather
