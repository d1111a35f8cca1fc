#include "services/core/text.h"
#include "services/learning/bayes/item_counts.h"

namespace lyceum::learning {
namespace {

// The items of a row, which are words or columns, and how often it has each.
struct Words {
  bool is_binary;
  bool is_damped;

  static size_t Size(const Schema& schema) { return schema.vocabulary.size(); }
  static std::string_view Name(const Schema& schema, uint32_t item) {
    return schema.vocabulary.word(item);
  }
  template <typename Visit>
  void ForEach(const Dataset& data, size_t row, Visit visit) const {
    for (const auto [word, count] : data.words[row]) {
      if (count == 1 || is_binary) {
        visit(word, 1);
      } else {
        visit(word, is_damped ? std::log2(1 + count) : count);
      }
    }
  }
};

struct Columns {
  std::vector<uint32_t> columns;

  size_t Size(const Schema& /*schema*/) const { return columns.size(); }
  std::string_view Name(const Schema& schema, uint32_t item) const {
    return schema.features[columns[item]].name;
  }
  template <typename Visit>
  void ForEach(const Dataset& data, size_t row, Visit visit) const {
    const std::span<const float> values = RowOf(data.values, row);
    for (uint32_t item = 0; item < columns.size(); ++item) {
      const double count = values[columns[item]] + data.schema->features[columns[item]].origin;
      if (count > 0) visit(item, std::min(count, Dataset::kLargestValue));
    }
  }
};

// In all three models, a class scores `base`, and for each occurrence of an item `each` and the
// item's weight. So a row costs time only for the items that it has.
template <typename Items>
class Counts : public Evidence {
 public:
  Counts(Items items, EventModel model, double alpha)
      : items_(std::move(items)), model_(model), alpha_(std::max(alpha, kLeastSmoothing)) {}

  void CopyStatistics(const Evidence& other) override {
    counts_ = static_cast<const Counts&>(other).counts_;
  }

  void Learn(const Lesson& lesson) override {
    counts_.Learn(lesson, items_.Size(*lesson.data.schema),
                  [&](uint32_t row, auto add) { items_.ForEach(lesson.data, row, add); });
  }

  void Save(ArchiveWriter& writer) const override { counts_.Save(writer); }

  void Load(ArchiveReader& reader, const Schema& schema) override {
    counts_.Load(reader, schema.class_count(), items_.Size(schema));
  }

  void Weigh(const Schema& schema, std::span<const double> class_rows) override {
    base_.assign(class_rows.size(), 0);
    each_.assign(class_rows.size(), 0);
    item_totals_.assign(items_.Size(schema), 0);
    for (size_t label = 0; label < class_rows.size(); ++label) {
      for (const auto [item, count] : counts_.of_class(label)) item_totals_[item] += count;
    }
    // A vocabulary may hold words of rows that were kept out of training.
    const auto items_met = std::max<double>(
        static_cast<double>(item_totals_.size() - std::ranges::count(item_totals_, 0.0)), 1);
    if (model_ == EventModel::kBernoulli) {
      WeighPresence(class_rows, items_met);
    } else if (model_ == EventModel::kComplement) {
      WeighComplements(items_met);
    } else {
      WeighOccurrences(items_met);
    }
  }

  void AddScores(const Dataset& data, size_t row, std::span<double> scores) const override {
    double total = 0;
    items_.ForEach(data, row, [&](uint32_t item, double count) {
      if (item_totals_[item] == 0) return;
      weights_.AddTo(scores, item, count);
      total += count;
    });
    for (size_t label = 0; label < scores.size(); ++label)
      scores[label] += base_[label] + total * each_[label];
  }

  std::vector<WordWeight> WeighWords(const Dataset& data, size_t row,
                                     std::span<const double> contrast) const override {
    std::vector<WordWeight> words;
    if (!std::is_same_v<Items, Words>) return words;
    std::vector<double> scores;
    items_.ForEach(data, row, [&](uint32_t item, double count) {
      if (item_totals_[item] == 0) return;
      scores = each_;
      weights_.AddTo(scores, item, 1);
      const double weight = std::inner_product(scores.begin(), scores.end(), contrast.begin(), 0.0);
      words.push_back({item, static_cast<float>(count * weight)});
    });
    return words;
  }

  void Describe(const Schema& schema, ClassTable& table) const override {
    constexpr size_t kMostShown = 10;
    table.AddHeading("what each class has most in excess of its share");
    const double total = std::reduce(item_totals_.begin(), item_totals_.end());
    for (size_t label = 0; label < each_.size(); ++label) {
      const double share = counts_.TotalOf(label) / total;
      std::vector<std::pair<double, uint32_t>> ranked;
      for (const auto [item, count] : counts_.of_class(label))
        ranked.emplace_back(count * std::log(count / (share * item_totals_[item])), item);
      std::ranges::sort(ranked, std::greater());
      std::string line = schema.label.categories[label] + ":";
      for (const auto& [excess, item] :
           std::span(ranked).first(std::min(kMostShown, ranked.size())))
        line.append(" ").append(Abbreviate(items_.Name(schema, item), 40));
      table.AddNote(line);
    }
  }

 private:
  void WeighOccurrences(double items_met) {
    for (size_t label = 0; label < each_.size(); ++label)
      each_[label] = std::log(alpha_ / (counts_.TotalOf(label) + alpha_ * items_met));
    weights_ = ItemWeights(counts_, item_totals_.size(), [&](size_t, ItemCounts::Entry entry) {
      return std::log1p(entry.count / alpha_);
    });
  }

  // Minus the log likelihood under all other classes together (Rennie and others, 2003).
  void WeighComplements(double items_met) {
    const double total = std::reduce(item_totals_.begin(), item_totals_.end());
    for (size_t label = 0; label < each_.size(); ++label)
      each_[label] = std::log(std::max(total - counts_.TotalOf(label), 0.0) + alpha_ * items_met);
    weights_ = ItemWeights(counts_, item_totals_.size(), [&](size_t, ItemCounts::Entry entry) {
      const double in_all = item_totals_[entry.item];
      return std::log((in_all + alpha_) / (in_all - entry.count + alpha_));
    });
  }

  void WeighPresence(std::span<const double> class_rows, double items_met) {
    // The log of how much rarer absence is than for an item that the class never had.
    const auto rarity_of_absence = [&](size_t label, double count) {
      const double rows = class_rows[label];
      return std::log((rows + alpha_) / (std::max(rows - count, 0.0) + alpha_));
    };
    for (size_t label = 0; label < each_.size(); ++label) {
      const double rows = class_rows[label];
      each_[label] = std::log(alpha_ / (rows + alpha_));
      base_[label] = items_met * std::log((rows + alpha_) / (rows + 2 * alpha_));
      for (const ItemCounts::Entry& entry : counts_.of_class(label))
        base_[label] -= rarity_of_absence(label, entry.count);
    }
    weights_ =
        ItemWeights(counts_, item_totals_.size(), [&](size_t label, ItemCounts::Entry entry) {
          return std::log1p(entry.count / alpha_) + rarity_of_absence(label, entry.count);
        });
  }

  Items items_;
  EventModel model_;
  double alpha_;
  ItemCounts counts_;
  std::vector<double> item_totals_;
  std::vector<double> base_;
  std::vector<double> each_;
  ItemWeights weights_;
};

}  // namespace

std::unique_ptr<Evidence> NumberCountEvidence(std::vector<uint32_t> columns, EventModel model,
                                              double alpha) {
  return std::make_unique<Counts<Columns>>(Columns{std::move(columns)}, model, alpha);
}

std::unique_ptr<Evidence> WordEvidence(EventModel model, double alpha, bool is_damped) {
  const Words words{.is_binary = model == EventModel::kBernoulli, .is_damped = is_damped};
  return std::make_unique<Counts<Words>>(words, model, alpha);
}

}  // namespace lyceum::learning
