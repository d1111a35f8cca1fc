#include <fmt/core.h>

#include "services/learning/bayes/item_counts.h"

namespace lyceum::learning {
namespace {

// P(category | class) = (its rows + m / categories) / (the class's rows with a value + m).
class Categories : public Evidence {
 public:
  Categories(uint32_t column, double m) : column_(column), m_(m) {}

  void CopyStatistics(const Evidence& other) override {
    counts_ = static_cast<const Categories&>(other).counts_;
  }

  void Learn(const Lesson& lesson) override {
    counts_.Learn(lesson, CategoryCount(*lesson.data.schema), [&](uint32_t row, auto add) {
      const float value = lesson.data.values(row, column_);
      if (!std::isnan(value)) add(static_cast<uint32_t>(value), 1);
    });
  }

  void Save(ArchiveWriter& writer) const override { counts_.Save(writer); }

  void Load(ArchiveReader& reader, const Schema& schema) override {
    counts_.Load(reader, schema.class_count(), CategoryCount(schema));
  }

  void Weigh(const Schema& schema, std::span<const double> class_rows) override {
    const auto categories = static_cast<double>(std::max<size_t>(CategoryCount(schema), 1));
    const double extra = m_ < 0 ? 1 : std::max(m_ / categories, kLeastSmoothing);
    if_never_met_.clear();
    for (size_t label = 0; label < class_rows.size(); ++label)
      if_never_met_.push_back(std::log(extra / (counts_.TotalOf(label) + extra * categories)));
    weights_ = ItemWeights(counts_, CategoryCount(schema), [&](size_t, ItemCounts::Entry entry) {
      return std::log1p(entry.count / extra);
    });
  }

  void AddScores(const Dataset& data, size_t row, std::span<double> scores) const override {
    const float value = RowOf(data.values, row)[column_];
    if (!std::isnan(value)) AddCategory(static_cast<uint32_t>(value), scores);
  }

  void Describe(const Schema& schema, ClassTable& table) const override {
    constexpr size_t kMostShown = 100;
    const Column& column = schema.features[column_];
    table.AddHeading(column.name);
    for (uint32_t value = 0; value < std::min(column.categories.size(), kMostShown); ++value) {
      std::vector<double> scores(if_never_met_.size());
      AddCategory(value, scores);
      table.AddRow(column.categories[value], [&](size_t label) { return std::exp(scores[label]); });
    }
    if (column.categories.size() > kMostShown)
      table.AddNote(fmt::format("and {} more", column.categories.size() - kMostShown));
  }

 private:
  size_t CategoryCount(const Schema& schema) const {
    return schema.features[column_].categories.size();
  }

  void AddCategory(uint32_t category, std::span<double> scores) const {
    for (size_t label = 0; label < scores.size(); ++label) scores[label] += if_never_met_[label];
    weights_.AddTo(scores, category, 1);
  }

  uint32_t column_;
  double m_;
  ItemCounts counts_;
  std::vector<double> if_never_met_;
  ItemWeights weights_;
};

}  // namespace

std::unique_ptr<Evidence> CategoryEvidence(uint32_t column, double m) {
  return std::make_unique<Categories>(column, m);
}

}  // namespace lyceum::learning
