#include <fmt/core.h>

#include "services/learning/bayes/evidence.h"

namespace lyceum::learning {
namespace {

// Number columns as switches, which are on above a threshold.
class Switches : public Evidence {
 public:
  Switches(std::vector<uint32_t> columns, double threshold, double alpha)
      : columns_(std::move(columns)),
        threshold_(threshold),
        alpha_(std::max(alpha, kLeastSmoothing)) {}

  void CopyStatistics(const Evidence& other) override {
    tallies_ = static_cast<const Switches&>(other).tallies_;
  }

  void Learn(const Lesson& lesson) override {
    const size_t width = columns_.size();
    SetCuts(*lesson.data.schema);
    tallies_.resize(lesson.rows_of_class.size() * width);
    for (size_t row = 0; row < lesson.data.size() && !lesson.context.ShouldStop(width); ++row) {
      const std::span<const float> values = RowOf(lesson.data.values, row);
      Tally* const tallies = &tallies_[lesson.data.labels[row] * width];
      for (size_t i = 0; i < width; ++i) {
        const float value = values[columns_[i]];
        tallies[i].on += value > cuts_[i] ? 1 : 0;
        tallies[i].off += value <= cuts_[i] ? 1 : 0;
      }
    }
  }

  void Save(ArchiveWriter& writer) const override { writer.PutArray(tallies_); }

  void Load(ArchiveReader& reader, const Schema& schema) override {
    SetCuts(schema);
    tallies_ = reader.GetArray<Tally>();
    reader.Require(tallies_.size() == schema.class_count() * columns_.size());
  }

  void Weigh(const Schema& /*schema*/, std::span<const double> class_rows) override {
    all_off_.assign(class_rows.size(), 0);
    changes_.clear();
    for (size_t i = 0; i < columns_.size(); ++i) {
      for (const bool is_missing : {false, true}) {
        for (size_t label = 0; label < class_rows.size(); ++label) {
          const Tally& tally = tallies_[label * columns_.size() + i];
          const double off = std::log(Share(tally.off, tally));
          changes_.push_back((is_missing ? 0 : std::log(Share(tally.on, tally))) - off);
          if (is_missing) all_off_[label] += off;
        }
      }
    }
  }

  void AddScores(const Dataset& data, size_t row, std::span<double> scores) const override {
    constexpr size_t kColumnsAtOnce = 256;
    const auto add = [&](const double* terms) {
      for (size_t label = 0; label < scores.size(); ++label) scores[label] += terms[label];
    };
    add(all_off_.data());
    const std::span<const float> values = RowOf(data.values, row);
    // The columns that are not off are listed first, so that no jump depends on a pixel.
    std::array<uint32_t, kColumnsAtOnce> listed;
    for (size_t first = 0; first < columns_.size(); first += kColumnsAtOnce) {
      size_t count = 0;
      for (size_t i = first; i < std::min(columns_.size(), first + kColumnsAtOnce); ++i) {
        listed[count] = i;
        count += values[columns_[i]] <= cuts_[i] ? 0 : 1;
      }
      for (const size_t i : std::span(listed).first(count))
        add(&changes_[(2 * i + (std::isnan(values[columns_[i]]) ? 1 : 0)) * scores.size()]);
    }
  }

  void Describe(const Schema& schema, ClassTable& table) const override {
    table.AddHeading(fmt::format("above {}", threshold_));
    for (size_t i = 0; i < columns_.size(); ++i) {
      table.AddRow(schema.features[columns_[i]].name, [&](size_t label) {
        const Tally& tally = tallies_[label * columns_.size() + i];
        return Share(tally.on, tally);
      });
    }
  }

 private:
  struct Tally {
    uint64_t on = 0;
    uint64_t off = 0;
  };

  double Share(uint64_t rows, const Tally& tally) const {
    return (static_cast<double>(rows) + alpha_) /
           (static_cast<double>(tally.on) + static_cast<double>(tally.off) + 2 * alpha_);
  }

  void SetCuts(const Schema& schema) {
    cuts_.clear();
    for (const uint32_t column : columns_)
      cuts_.push_back(static_cast<float>(threshold_ - schema.features[column].origin));
  }

  std::vector<uint32_t> columns_;
  double threshold_;
  double alpha_;
  std::vector<float> cuts_;
  std::vector<Tally> tallies_;  // Class by class.
  std::vector<double> all_off_;
  // For each column, what each class gains if it is on instead of off, and then if it is missing.
  std::vector<double> changes_;
};

}  // namespace

std::unique_ptr<Evidence> BernoulliEvidence(std::vector<uint32_t> columns, double threshold,
                                            double alpha) {
  return std::make_unique<Switches>(std::move(columns), threshold, alpha);
}

}  // namespace lyceum::learning
