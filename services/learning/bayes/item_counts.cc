#include "services/learning/bayes/item_counts.h"

namespace lyceum::learning {

double ItemCounts::TotalOf(size_t label) const {
  double total = 0;
  for (const Entry& entry : by_class_[label]) total += entry.count;
  return total;
}

void ItemCounts::Save(ArchiveWriter& writer) const {
  for (size_t label = 0; label < by_class_.size(); ++label) {
    writer.Put<uint64_t>(by_class_[label].size());
    for (const Entry& entry : by_class_[label]) {
      writer.Put(entry.item);
      writer.Put(entry.count);
    }
  }
}

void ItemCounts::Load(ArchiveReader& reader, size_t class_count, size_t item_count) {
  while (reader.ok() && by_class_.size() < class_count) {
    for (size_t left = reader.GetCount(sizeof(uint32_t) + sizeof(double)); left > 0; --left) {
      const Entry entry{.item = reader.Get<uint32_t>(), .count = reader.Get<double>()};
      reader.Require(entry.item < item_count && entry.count > 0 && entry.count < kLargestStatistic);
      by_class_.Append(entry);
    }
    by_class_.EndRow();
  }
}

ItemWeights::ItemWeights(const ItemCounts& counts, size_t item_count,
                         const std::function<double(size_t, ItemCounts::Entry)>& weight_of) {
  const auto by_item = JaggedArray<std::pair<uint32_t, double>>::Grouped(item_count, [&](auto add) {
    for (uint32_t label = 0; label < counts.class_count(); ++label) {
      for (const ItemCounts::Entry& entry : counts.of_class(label))
        add(entry.item, {label, entry.count});
    }
  });
  std::vector<double> all;
  for (uint32_t item = 0; item < item_count; ++item) {
    const bool is_common = 3 * by_item[item].size() > counts.class_count();
    all.assign(is_common ? counts.class_count() : 0, 0);
    for (const auto& [label, count] : by_item[item]) {
      const double weight = weight_of(label, {item, count});
      if (is_common) {
        all[label] = weight;
      } else {
        all.push_back(weight);
        labels_.Append(label);
      }
    }
    weights_.AddRow(all);
    labels_.EndRow();
  }
}

}  // namespace lyceum::learning
