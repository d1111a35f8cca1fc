#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "services/core/context.h"
#include "services/core/jagged_array.h"
#include "services/learning/data/archive.h"

namespace lyceum::learning {

class WordTable;

struct WordCount {
  uint32_t word;
  float count;
};

// For each document, its different words, in order of first appearance.
using WordCounts = JaggedArray<WordCount>;

// The words that a model knows, numbered in order of first appearance. Documents may hold any
// bytes; words are printable UTF-8. If the context stops, the counts lack the later documents.
class Vocabulary {
 public:
  // Adds the words that it does not know yet.
  WordCounts Learn(std::span<const std::string_view> documents, Context& context);
  // Passes over the words that it does not know. Safe for several threads.
  WordCounts Count(std::span<const std::string_view> documents, Context& context) const;

  size_t size() const;
  std::string_view word(uint32_t id) const;

  void Save(ArchiveWriter& writer) const;
  static Vocabulary Load(ArchiveReader& reader);

 private:
  std::shared_ptr<WordTable> table_;  // Shared by copies until one learns; null stands for empty.
};

}  // namespace lyceum::learning
