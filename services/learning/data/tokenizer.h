// Cuts text into words. Stored models depend on these rules, so a change needs a new
// `kRulesVersion`, with the old rules kept for the old number.
//
// 1. Text is put in Unicode's NFKC_Casefold form. Bytes that are not UTF-8 separate words.
// 2. A word is a run of letters, digits and marks, cut to `kLongestWord` bytes.
// 3. In scripts that are written without spaces, and in Hangul, each character is a word and so is
//    each pair of neighbours.
// 4. A currency sign or a pictograph is a word by itself.
// 5. A stretch of `kPieceBytes` without ASCII space or punctuation ends a word.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "services/learning/data/letters.h"

namespace lyceum::learning {

// Holds working memory, so it is worth keeping between documents.
class Tokenizer {
 public:
  static constexpr uint32_t kRulesVersion = 1;
  static constexpr size_t kLongestWord = 64;
  static constexpr size_t kPieceBytes = 4096;
  // So many bytes after any word may be read.
  static constexpr size_t kPadding = 16;

  // Takes a piece off the front of `text` and returns its words, which last until the next call.
  std::span<const std::string_view> Take(std::string_view& text);

 private:
  // Returns whether the piece is plain, with nothing but ASCII letters and digits in its runs.
  bool FindRuns(std::string_view piece);
  void SplitByUnicode(std::string_view run);

  std::vector<char> lowered_;    // The piece in lower case, with zeros for ASCII separators.
  std::vector<uint16_t> edges_;  // Where each run of other bytes begins and ends.
  size_t edge_count_ = 0;
  std::vector<char> folded_;  // The runs that are not plain.
  size_t folded_size_ = 0;
  std::vector<std::string_view> words_;
  LetterFolder folder_;
};

}  // namespace lyceum::learning
