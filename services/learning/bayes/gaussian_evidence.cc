#include "services/learning/bayes/evidence.h"

namespace lyceum::learning {
namespace {

// Of the values that one class has in one column.
struct Moments {
  double count = 0;
  double mean = 0;
  double squares = 0;  // Of the distances from the mean.

  // Welford's method.
  void Add(double value) {
    const double distance = value - mean;
    mean += distance / ++count;
    squares += distance * (value - mean);
  }

  void Merge(const Moments& other) {
    if (other.count == 0) return;
    const double distance = other.mean - mean;
    const double share = other.count / (count + other.count);
    squares += other.squares + distance * distance * count * share;
    mean += distance * share;
    count += other.count;
  }
};

class Gaussians : public Evidence {
 public:
  explicit Gaussians(std::vector<uint32_t> columns) : columns_(std::move(columns)) {}

  void CopyStatistics(const Evidence& other) override {
    moments_ = static_cast<const Gaussians&>(other).moments_;
  }

  void Learn(const Lesson& lesson) override {
    const size_t width = columns_.size();
    moments_.resize(lesson.rows_of_class.size() * width);
    for (size_t row = 0; row < lesson.data.size() && !lesson.context.ShouldStop(width); ++row) {
      const std::span<const float> values = RowOf(lesson.data.values, row);
      Moments* const moments = &moments_[lesson.data.labels[row] * width];
      for (size_t i = 0; i < width; ++i) {
        if (!std::isnan(values[columns_[i]])) moments[i].Add(values[columns_[i]]);
      }
    }
  }

  void Save(ArchiveWriter& writer) const override { writer.PutArray(moments_); }

  void Load(ArchiveReader& reader, const Schema& schema) override {
    moments_ = reader.GetArray<Moments>();
    reader.Require(moments_.size() == schema.class_count() * columns_.size());
    for (const auto [count, mean, squares] : moments_) {
      reader.Require((count == 0 || count >= 1) && count < kLargestStatistic && squares >= 0 &&
                     squares < kLargestStatistic && std::abs(mean) <= 2 * Dataset::kLargestValue);
    }
  }

  void Weigh(const Schema& /*schema*/, std::span<const double> class_rows) override {
    means_.clear();
    curvatures_.clear();
    peaks_.clear();
    for (size_t i = 0; i < columns_.size(); ++i) {
      Moments all;
      for (size_t label = 0; label < class_rows.size(); ++label) all.Merge(MomentsOf(label, i));
      for (size_t label = 0; label < class_rows.size(); ++label) AddBell(MomentsOf(label, i), all);
    }
  }

  void AddScores(const Dataset& data, size_t row, std::span<double> scores) const override {
    const std::span<const float> values = RowOf(data.values, row);
    for (size_t i = 0, bell = 0; i < columns_.size(); ++i, bell += scores.size()) {
      const double value = values[columns_[i]];
      if (std::isnan(value)) continue;
      for (size_t label = 0; label < scores.size(); ++label) {
        const double distance = value - means_[bell + label];
        scores[label] += peaks_[bell + label] - curvatures_[bell + label] * distance * distance;
      }
    }
  }

  void Describe(const Schema& schema, ClassTable& table) const override {
    for (size_t i = 0, bell = 0; i < columns_.size(); ++i, bell += schema.class_count()) {
      const Column& column = schema.features[columns_[i]];
      table.AddHeading(column.name + (column.kind == Column::Kind::kDate ? ", in days" : ""));
      table.AddRow("mean", [&](size_t label) { return column.origin + means_[bell + label]; });
      table.AddRow("standard deviation", [&](size_t label) {
        return curvatures_[bell + label] == 0 ? 0 : std::sqrt(0.5 / curvatures_[bell + label]);
      });
    }
  }

 private:
  const Moments& MomentsOf(size_t label, size_t i) const {
    return moments_[label * columns_.size() + i];
  }

  void AddBell(const Moments& own, const Moments& all) {
    constexpr double kLeastVariance = 1e-80;
    constexpr double kLeastShareOfVariance = 1e-9;
    const double overall = all.squares / std::max(all.count - 1, 1.0);
    // If a class has shown no spread, the more values it has, the less it is taken to have.
    const double variance =
        own.squares > 0 && own.count > 1
            ? std::max(own.squares / (own.count - 1), kLeastShareOfVariance * overall)
            : overall / (own.count + 1);
    const bool tells_classes_apart = overall > kLeastVariance;
    means_.push_back(own.count > 0 ? own.mean : all.mean);
    curvatures_.push_back(tells_classes_apart ? 0.5 / variance : 0);
    peaks_.push_back(tells_classes_apart ? -0.5 * std::log(variance) : 0);
  }

  std::vector<uint32_t> columns_;
  std::vector<Moments> moments_;  // Class by class; the others are column by column.
  std::vector<double> means_;
  std::vector<double> curvatures_;
  std::vector<double> peaks_;
};

}  // namespace

std::unique_ptr<Evidence> GaussianEvidence(std::vector<uint32_t> columns) {
  return std::make_unique<Gaussians>(std::move(columns));
}

}  // namespace lyceum::learning
