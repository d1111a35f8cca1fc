#include "services/learning/data/vocabulary.h"

#include <algorithm>

#include "services/learning/data/tokenizer.h"
#include "services/learning/data/word_table.h"

namespace lyceum::learning {
namespace {

// Each thread keeps one, so that a short document costs neither an allocation nor a pass over the
// vocabulary.
class Counter {
 public:
  // `find(words, ids)` numbers words as `table` does.
  template <typename Find>
  WordCounts Count(std::span<const std::string_view> documents, const WordTable& table,
                   Context& context, Find find) {
    WordCounts counts;
    Drain([](const WordCount&) {});  // The last call may have ended in mid-document.
    for (std::string_view document : documents) {
      do {
        if (context.ShouldStop(1 + std::min(document.size(), Tokenizer::kPieceBytes)))
          return counts;
        const std::span<const std::string_view> words = tokenizer_.Take(document);
        if (ids_.size() < words.size()) ids_.resize(words.size());
        find(words, ids_.data());
        Tally({ids_.data(), words.size()}, table.size());
      } while (!document.empty());
      Drain([&](const WordCount& count) { counts.Append(count); });
      counts.EndRow();
    }
    return counts;
  }

 private:
  void Tally(std::span<const uint32_t> ids, size_t word_count) {
    if (tallies_.size() <= word_count) tallies_.resize(word_count + 1);
    if (seen_.size() < seen_count_ + ids.size()) seen_.resize(seen_count_ + ids.size());
    tallies_[0] = 1;
    size_t count = seen_count_;
    for (const uint32_t id : ids) {
      seen_[count] = id;
      count += tallies_[id + 1]++ == 0 ? 1 : 0;
    }
    seen_count_ = count;
  }

  template <typename Visit>
  void Drain(Visit visit) {
    for (const uint32_t id : std::span(seen_.data(), seen_count_))
      visit({id, static_cast<float>(std::exchange(tallies_[id + 1], 0))});
    seen_count_ = 0;
  }

  Tokenizer tokenizer_;
  std::vector<uint32_t> ids_;
  // At a word's id plus one. Unknown words wrap round to the first, which never looks new.
  std::vector<uint32_t> tallies_;
  std::vector<uint32_t> seen_;
  size_t seen_count_ = 0;
};

Counter& ThreadCounter() {
  thread_local Counter counter;
  return counter;
}

const WordTable& OrEmpty(const std::shared_ptr<WordTable>& table) {
  static const WordTable empty;
  return table ? *table : empty;
}

}  // namespace

WordCounts Vocabulary::Learn(std::span<const std::string_view> documents, Context& context) {
  if (table_.use_count() != 1) table_ = std::make_shared<WordTable>(OrEmpty(table_));
  return ThreadCounter().Count(documents, *table_, context,
                               [&](auto words, uint32_t* ids) { table_->FindOrAdd(words, ids); });
}

WordCounts Vocabulary::Count(std::span<const std::string_view> documents, Context& context) const {
  const WordTable& table = OrEmpty(table_);
  return ThreadCounter().Count(documents, table, context,
                               [&](auto words, uint32_t* ids) { table.Find(words, ids); });
}

size_t Vocabulary::size() const { return OrEmpty(table_).size(); }

std::string_view Vocabulary::word(uint32_t id) const { return table_->word(id); }

void Vocabulary::Save(ArchiveWriter& writer) const {
  writer.Put(Tokenizer::kRulesVersion);
  writer.PutArray(OrEmpty(table_).text());
}

Vocabulary Vocabulary::Load(ArchiveReader& reader) {
  reader.Require(reader.Get<uint32_t>() == Tokenizer::kRulesVersion);
  std::string text = reader.GetString();
  if (text.empty() || !reader.Require(text.back() == ' ')) return {};
  const size_t text_size = text.size();
  text.append(Tokenizer::kPadding, '\0');
  std::vector<std::string_view> words;
  for (size_t begin = 0; begin < text_size; begin += words.back().size() + 1) {
    words.emplace_back(text.data() + begin, text.find(' ', begin) - begin);
    if (!reader.Require(!words.back().empty())) return {};
  }
  Vocabulary vocabulary;
  vocabulary.table_ = std::make_shared<WordTable>();
  std::vector<uint32_t> ids(words.size());
  vocabulary.table_->FindOrAdd(words, ids.data());
  return reader.Require(vocabulary.size() == words.size()) ? vocabulary : Vocabulary();
}

}  // namespace lyceum::learning
