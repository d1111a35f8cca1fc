#include "services/applications/weather/features.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "absl/time/civil_time.h"

namespace lyceum::weather {
namespace {

using learning::Column;
using Names = std::vector<std::string>;

constexpr Hour kDay = 24;

std::vector<float> EdgesOf(std::vector<float> values, size_t buckets) {
  std::erase_if(values, [](float value) { return std::isnan(value); });
  std::ranges::sort(values);
  std::vector<float> edges;
  for (size_t i = 1; i < buckets && !values.empty(); ++i)
    edges.push_back(values[(values.size() - 1) * i / buckets]);
  edges.erase(std::ranges::unique(edges).begin(), edges.end());
  return edges;
}

float BucketOf(float value, const std::vector<float>& edges) {
  return std::isnan(value)
             ? NAN
             : static_cast<float>(std::ranges::lower_bound(edges, value) - edges.begin());
}

Names BucketNames(const std::vector<float>& edges) {
  Names names;
  for (const float edge : edges) names.push_back(fmt::format("up to {}", edge));
  names.emplace_back("higher");
  return names;
}

float ChangeOf(const Station& station, size_t column, Hour hour, Hour interval) {
  const Hour patience = std::min(kPatience, interval - 1);
  return station.Value(column, hour, patience) - station.Value(column, hour - interval, patience);
}

constexpr std::array<std::string_view, 8> kSectors = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};

// The lowest third of the speeds is one bin, since so little wind has no telling direction.
float WindBin(float direction, float speed, const std::vector<float>& edges) {
  const float strength = BucketOf(speed, edges);
  if (std::isnan(strength) || strength == 0) return strength;
  if (std::isnan(direction)) return NAN;
  const size_t sector = std::lround(direction / 360 * kSectors.size()) % kSectors.size();
  return 1 + (strength - 1) * kSectors.size() + static_cast<float>(sector);
}

Names WindNames() {
  Names names = {"light"};
  for (const std::string_view strength : {"moderate", "strong"}) {
    for (const std::string_view sector : kSectors)
      names.push_back(fmt::format("{} {}", strength, sector));
  }
  return names;
}

Names Numbered(int first, int count, int step) {
  Names names;
  for (int i = 0; i < count; ++i) names.push_back(std::to_string(first + i * step));
  return names;
}

}  // namespace

// Makes each column's name and its values in one place.
class Features::Builder {
 public:
  Builder(std::span<const Hour> hours, Names conditions, Context& context)
      : hours_(hours),
        context_(context),
        schema_{.label = {"condition", Column::Kind::kCategory, std::move(conditions)}} {}

  // A number, if there are no categories.
  void Add(std::string name, Names categories, const std::function<float(Hour)>& value_at) {
    constexpr size_t kEffortOfValue = 30;
    constexpr size_t kCopies = 3;
    const Column::Kind kind = categories.empty() ? Column::Kind::kNumber : Column::Kind::kCategory;
    schema_.features.push_back({std::move(name), kind, std::move(categories)});
    if (context_.ShouldStop(kEffortOfValue * hours_.size()) ||
        !context_.FitsInMemory(kCopies * sizeof(float) * by_column_.size()))
      return;
    std::ranges::transform(hours_, std::back_inserter(by_column_), value_at);
  }

  void AddCondition(std::string name, const Station& station, Hour hours_ago) {
    Add(std::move(name), schema_.label.categories, [&](Hour hour) {
      const float condition = station.Value(kCondition, hour - hours_ago, kPatience);
      return condition < schema_.class_count() ? condition : NAN;
    });
  }

  // Each condition's share of the station's readings in the last hours. Its root weighs the first
  // sign of a condition more than the tenth.
  void AddHistory(const Station& station, std::initializer_list<Hour> spans) {
    std::vector<uint32_t> counts(station.hours.size() + 1);
    for (size_t condition = 0; condition < schema_.class_count(); ++condition) {
      for (size_t row = 0; row < station.hours.size(); ++row)
        counts[row + 1] =
            counts[row] + (learning::RowOf(station.values, row)[kCondition] == condition ? 1 : 0);
      for (const Hour span : spans) {
        Add(fmt::format("{} {} in {} h", station.name, schema_.label.categories[condition], span),
            {}, [&](Hour hour) {
              const size_t first = station.CountUntil(hour - span);
              const size_t end = station.CountUntil(hour);
              return first == end ? NAN
                                  : std::sqrt(static_cast<float>(counts[end] - counts[first]) /
                                              (end - first));
            });
      }
    }
  }

  learning::Dataset Finish() && {
    learning::Dataset data;
    if (!context_.stopped())
      data.values =
          Eigen::MatrixXf::Map(by_column_.data(), std::ssize(hours_), std::ssize(schema_.features));
    data.schema = std::make_shared<const learning::Schema>(std::move(schema_));
    return data;
  }

 private:
  std::span<const Hour> hours_;
  Context& context_;
  learning::Schema schema_;
  std::vector<float> by_column_;
};

Features::Features(const Question& question, size_t bucket_count, const Readings& training)
    : question_(question) {
  constexpr size_t kWindStrengths = 3;
  for (const Station& station : training.stations) {
    for (size_t column = kWindSpeed; column < training.columns.size(); ++column) {
      std::vector<float> levels;
      std::vector<float> changes;
      for (size_t row = 0; row < station.hours.size(); ++row) {
        levels.push_back(learning::RowOf(station.values, row)[column]);
        changes.push_back(ChangeOf(station, column, station.hours[row], question.change_hours));
      }
      edges_.push_back(
          {EdgesOf(std::move(levels), column == kWindSpeed ? kWindStrengths : bucket_count),
           EdgesOf(std::move(changes), bucket_count)});
    }
  }
}

void Features::AddStation(const Readings& readings, size_t index, Builder& builder) const {
  const Station& station = readings.stations[index];
  builder.AddCondition(station.name + " condition", station, 0);
  for (size_t column = kWindSpeed; column < readings.columns.size(); ++column) {
    if (readings.columns[column].empty()) continue;
    const Edges& edges =
        edges_[index * (readings.columns.size() - kWindSpeed) + column - kWindSpeed];
    const std::string name = fmt::format("{} {}", station.name, readings.columns[column]);
    if (column == kWindSpeed && !readings.columns[kWindDirection].empty()) {
      builder.Add(station.name + " wind", WindNames(), [&](Hour hour) {
        return WindBin(station.Value(kWindDirection, hour, kPatience),
                       station.Value(kWindSpeed, hour, kPatience), edges.levels);
      });
    } else {
      builder.Add(name, BucketNames(edges.levels), [&](Hour hour) {
        return BucketOf(station.Value(column, hour, kPatience), edges.levels);
      });
    }
    builder.Add(name + " change", BucketNames(edges.changes), [&](Hour hour) {
      return BucketOf(ChangeOf(station, column, hour, question_.change_hours), edges.changes);
    });
  }
}

learning::Dataset Features::RowsAt(std::span<const Hour> hours, const Readings& readings,
                                   size_t condition_count, Context& context) const {
  Names conditions = readings.conditions;
  conditions.resize(condition_count);
  Builder builder(hours, std::move(conditions), context);
  const auto then = [&](Hour hour) {
    return absl::CivilHour(1970, 1, 1, 0) + hour + question_.hours_ahead;
  };
  builder.Add("hour", Numbered(0, 8, 3), [&](Hour hour) { return then(hour).hour() / 3; });
  builder.Add("month", Numbered(1, 6, 2), [&](Hour hour) { return (then(hour).month() - 1) / 2; });
  const Station& own = readings.stations[question_.station];
  builder.AddCondition("earlier condition", own, question_.change_hours);
  // At the time of day that is asked about, on the last day on which that has passed.
  builder.AddCondition("condition at that time of day", own,
                       (kDay - question_.hours_ahead % kDay) % kDay);
  for (size_t i = 0; i < readings.stations.size(); ++i) {
    AddStation(readings, i, builder);
    if (question_.has_history != 0 && i != question_.station)
      builder.AddHistory(readings.stations[i], {6});
  }
  if (question_.has_history != 0) builder.AddHistory(own, {3, kDay, 3 * kDay, kMemoryHours});
  return std::move(builder).Finish();
}

void Features::Save(learning::ArchiveWriter& writer) const {
  writer.Put(question_);
  for (const Edges& edges : edges_) {
    writer.PutArray(edges.levels);
    writer.PutArray(edges.changes);
  }
}

Features Features::Load(learning::ArchiveReader& reader, const Readings& readings) {
  Features features;
  const Question& question = features.question_ = reader.Get<Question>();
  const auto is_span = [](Hour hours) { return hours > 0 && hours < kMemoryHours; };
  if (!reader.Require(question.station < readings.stations.size() &&
                      is_span(question.hours_ahead) && is_span(question.change_hours)))
    return features;
  const size_t columns = readings.columns.size() - kWindSpeed;
  for (size_t i = 0; i < readings.stations.size() * columns; ++i) {
    features.edges_.push_back({reader.GetArray<float>(), reader.GetArray<float>()});
    reader.Require(i % columns > 0 || features.edges_.back().levels.size() <= 2);
  }
  return features;
}

}  // namespace lyceum::weather
