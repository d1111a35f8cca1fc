#include "services/learning/data/tokenizer.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace lyceum::learning {
namespace {

constexpr size_t kBlockBytes = 64;

// These three have no branches, so that loops over them are vectorised.
bool IsSpecial(uint8_t byte) { return (static_cast<int>(byte >= 0x80) | (byte == '$')) != 0; }
bool IsContinuation(uint8_t byte) { return (byte & 0xc0) == 0x80; }
uint8_t Lowered(uint8_t byte) {
  const uint8_t lower = byte | 0x20;
  const uint8_t letter = static_cast<uint8_t>(lower - 'a') < 26 ? lower : 0;
  const uint8_t digit = static_cast<uint8_t>(byte - '0') < 10 ? byte : 0;
  const uint8_t special = IsSpecial(byte) ? byte : 0;
  return letter | digit | special;
}

// A bit for each lowered byte that is not zero. All of those have bit 5 or bit 7.
uint64_t RunBits(const char* block) {
  uint64_t bits = 0;
  for (size_t i = 0; i < kBlockBytes; i += 8) {
    uint64_t bytes = 0;
    std::memcpy(&bytes, block + i, 8);
    const uint64_t tops = (bytes | bytes << 2) & 0x8080808080808080;
    bits |= (tops * 0x0002040810204081 >> 56) << i;
  }
  return bits;
}

size_t PieceSize(std::string_view text) {
  if (text.size() <= Tokenizer::kPieceBytes) return text.size();
  for (size_t size = Tokenizer::kPieceBytes; size > 0; --size) {
    if (Lowered(text[size - 1]) == 0) return size;
  }
  size_t size = Tokenizer::kPieceBytes;
  for (int i = 0; i < 3 && IsContinuation(text[size]); ++i) --size;
  return size;
}

std::string_view Bounded(const char* begin, const char* end) {
  if (static_cast<size_t>(end - begin) > Tokenizer::kLongestWord) [[unlikely]] {
    end = begin + Tokenizer::kLongestWord;
    while (IsContinuation(*end)) --end;
  }
  return {begin, end};
}

}  // namespace

std::span<const std::string_view> Tokenizer::Take(std::string_view& text) {
  const std::string_view piece = text.substr(0, PieceSize(text));
  text.remove_prefix(piece.size());
  const bool is_plain = FindRuns(piece);
  const char* const lowered = lowered_.data();
  if (is_plain) {
    const size_t count = edge_count_ / 2;
    if (words_.size() < count) words_.resize(count);
    for (size_t i = 0; i < count; ++i)
      words_[i] = Bounded(lowered + edges_[2 * i], lowered + edges_[2 * i + 1]);
    return {words_.data(), count};
  }
  words_.clear();
  folded_.resize(kPieceBytes * LetterFolder::kMostGrowth + kPadding);
  folded_size_ = 0;
  for (size_t i = 0; i < edge_count_; i += 2) {
    const std::string_view run(lowered + edges_[i], lowered + edges_[i + 1]);
    if (std::ranges::any_of(run, IsSpecial)) {
      SplitByUnicode(run);
    } else {
      words_.push_back(Bounded(run.begin(), run.end()));
    }
  }
  return words_;
}

bool Tokenizer::FindRuns(std::string_view piece) {
  lowered_.resize(kPieceBytes + kBlockBytes);
  edges_.resize(kPieceBytes + 1);
  char* const lowered = lowered_.data();
  uint8_t special = 0;
  for (size_t i = 0; i < piece.size(); ++i) {
    const uint8_t byte = piece[i];
    lowered[i] = static_cast<char>(Lowered(byte));
    special |= IsSpecial(byte) ? 1 : 0;
  }
  std::memset(lowered + piece.size(), 0, kBlockBytes);
  uint16_t* next = edges_.data();
  uint64_t carry = 0;
  for (size_t block = 0; block <= piece.size(); block += kBlockBytes) {
    const uint64_t bits = RunBits(lowered + block);
    for (uint64_t edges = bits ^ (bits << 1 | carry); edges != 0; edges &= edges - 1)
      *next++ = block + std::countr_zero(edges);
    carry = bits >> 63;
  }
  edge_count_ = next - edges_.data();
  return special == 0;
}

void Tokenizer::SplitByUnicode(std::string_view run) {
  using enum Letter::Kind;
  const std::span<const Letter> letters = folder_.Fold(run);
  char* end = folded_.data() + folded_size_;
  const char* neighbour = nullptr;  // The unspaced character just before.
  for (size_t i = 0; i < letters.size();) {
    const Letter::Kind kind = letters[i].kind;
    const char* const begin = end;
    do {
      std::memcpy(end, letters[i].bytes.data(), letters[i].bytes.size());
      end += letters[i++].size;
    } while (i < letters.size() &&
             (letters[i].kind == kMark || (kind == kSpaced && letters[i].kind == kSpaced)));
    if (kind == kUnspaced && neighbour != nullptr) words_.push_back(Bounded(neighbour, end));
    if (kind != kSeparator && kind != kMark) words_.push_back(Bounded(begin, end));
    neighbour = kind == kUnspaced ? begin : nullptr;
  }
  folded_size_ = end - folded_.data();
}

}  // namespace lyceum::learning
