// What a learner is told about an hour. A row is made only of readings from that hour or before.
// Stored models depend on these features, so they change only with the file's format.
#pragma once

#include <vector>

#include "services/applications/weather/readings.h"
#include "services/learning/data/dataset.h"

namespace lyceum::weather {

// No feature looks further back.
inline constexpr Hour kMemoryHours = 14 * 24;
// A reading stands in for a gap of up to so many hours.
inline constexpr Hour kPatience = 3;

// Among the columns of a row.
inline constexpr Eigen::Index kSeasonFeature = 1;

struct Question {
  uint32_t station = 0;
  Hour hours_ahead = 6;
  Hour change_hours = 6;
  // How often each condition has occurred lately. Naive Bayes would count that evidence many times.
  uint32_t has_history = 0;
};

class Features {
 public:
  Features() = default;
  // Each of a measure's buckets gets about as many of these readings.
  Features(const Question& question, size_t bucket_count, const Readings& training);

  const Question& question() const { return question_; }

  // A row for each of the hours, without labels. `readings` has the stations and columns of the
  // training, and may have further conditions; a feature knows the first `condition_count`.
  learning::Dataset RowsAt(std::span<const Hour> hours, const Readings& readings,
                           size_t condition_count, Context& context) const;

  void Save(learning::ArchiveWriter& writer) const;
  static Features Load(learning::ArchiveReader& reader, const Readings& readings);

 private:
  // The highest value of each bucket but the last.
  struct Edges {
    std::vector<float> levels;
    std::vector<float> changes;
  };

  class Builder;
  void AddStation(const Readings& readings, size_t index, Builder& builder) const;

  Question question_;
  std::vector<Edges> edges_;  // For each station, those of each column from the wind's speed on.
};

}  // namespace lyceum::weather
