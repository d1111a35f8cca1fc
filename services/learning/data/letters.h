// The Unicode side of the tokenizer, whose rules it is part of.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace lyceum::learning {

struct Letter {
  enum class Kind : uint8_t { kSeparator, kSpaced, kUnspaced, kMark, kSymbol };

  std::array<char, 4> bytes{};  // UTF-8.
  uint8_t size = 0;
  Kind kind = Kind::kSeparator;
};

class LetterFolder {
 public:
  // Folding makes text at most this many times longer; U+FDFA is the worst case.
  static constexpr size_t kMostGrowth = 11;

  // The characters of any bytes in NFKC_Casefold form. They last until the next call.
  std::span<const Letter> Fold(std::string_view text);

 private:
  struct Remembered {
    int32_t code = -1;
    Letter letter;
    bool folds_alone = false;  // To `letter`, whatever comes before it.
  };

  bool FoldOneByOne(std::string_view text);
  void FoldTogether(std::string_view text, std::vector<Letter>& letters);
  Remembered Study(int32_t code);

  std::vector<Remembered> remembered_;  // By the low bits of the code.
  std::vector<int32_t> codes_;
  std::vector<Letter> letters_;
};

}  // namespace lyceum::learning
