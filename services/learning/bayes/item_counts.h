// How often each class has each item: a word, a category or a column. Most pairs never occur, and
// take no room.
#pragma once

#include <functional>

#include "services/learning/bayes/evidence.h"

namespace lyceum::learning {

class ItemCounts {
 public:
  struct Entry {
    uint32_t item;
    double count;
  };

  // `for_each_item(row, add)` calls `add(item, count)` with counts above zero. The sums are the
  // same, bit for bit, however the rows are divided into lessons.
  template <typename ForEachItem>
  void Learn(const Lesson& lesson, size_t item_count, ForEachItem for_each_item) {
    JaggedArray<Entry> updated;
    std::vector<double> sums(item_count);
    std::vector<uint32_t> met(item_count + 1);
    size_t met_count = 0;
    const auto add = [&](uint32_t item, double count) {
      met[met_count] = item;
      met_count += sums[item] == 0 ? 1 : 0;
      sums[item] += count;
    };
    for (size_t label = 0; label < lesson.rows_of_class.size(); ++label) {
      if (label < by_class_.size()) {
        for (const Entry& entry : by_class_[label]) add(entry.item, entry.count);
      }
      for (const uint32_t row : lesson.rows_of_class[label]) {
        if (lesson.context.ShouldStop(kEffortOfRow)) return;
        for_each_item(row, add);
      }
      for (const uint32_t item : std::span(met).first(std::exchange(met_count, 0)))
        updated.Append({item, std::exchange(sums[item], 0)});
      updated.EndRow();
    }
    by_class_ = std::move(updated);
  }

  size_t class_count() const { return by_class_.size(); }
  std::span<const Entry> of_class(size_t label) const { return by_class_[label]; }
  double TotalOf(size_t label) const;

  void Save(ArchiveWriter& writer) const;
  void Load(ArchiveReader& reader, size_t class_count, size_t item_count);

 private:
  static constexpr size_t kEffortOfRow = 16;

  JaggedArray<Entry> by_class_;
};

// A weight for each item and class, which is 0 where the class never had the item.
class ItemWeights {
 public:
  ItemWeights() = default;
  ItemWeights(const ItemCounts& counts, size_t item_count,
              const std::function<double(size_t label, ItemCounts::Entry)>& weight_of);

  void AddTo(std::span<double> scores, uint32_t item, double times) const {
    const std::span<const double> weights = weights_[item];
    const std::span<const uint32_t> labels = labels_[item];
    if (labels.empty()) {
      for (size_t i = 0; i < weights.size(); ++i) scores[i] += times * weights[i];
    } else {
      for (size_t i = 0; i < weights.size(); ++i) scores[labels[i]] += times * weights[i];
    }
  }

 private:
  // An item that many classes have gets a weight for every class, and no labels.
  JaggedArray<double> weights_;
  JaggedArray<uint32_t> labels_;
};

}  // namespace lyceum::learning
