// Numbers words in order of first appearance. Unlike `IdTable` it keeps a short word in its slot,
// so that finding one is a single read of memory, which can be started early.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lyceum::learning {

// A word is UTF-8 without spaces or zeros, is not empty, and is followed by `Tokenizer::kPadding`
// readable bytes.
class WordTable {
 public:
  static constexpr uint32_t kUnknown = UINT32_MAX;

  WordTable();

  // Each writes an id for each word.
  void Find(std::span<const std::string_view> words, uint32_t* ids) const;
  void FindOrAdd(std::span<const std::string_view> words, uint32_t* ids);

  size_t size() const { return starts_.size() - 1; }
  std::string_view word(uint32_t id) const {
    return {text_.data() + starts_[id], starts_[id + 1] - starts_[id] - 1};
  }
  // Each word with a space after it.
  const std::string& text() const { return text_; }

 private:
  struct Slot {
    uint64_t head = 0;  // The first eight bytes.
    uint32_t tail = 0;  // The next four or, if there are more, a hash of the rest.
    uint32_t id = kUnknown;
  };

  Slot KeyOf(std::string_view word) const;
  size_t HomeOf(const Slot& key) const;
  template <typename Visit>
  void ForEachSlot(std::span<const std::string_view> words, Visit visit) const;
  void MakeRoomFor(size_t words);

  uint64_t salt_;  // Differs between runs, so that nobody can prepare words that collide.
  std::vector<Slot> slots_;
  std::string text_;
  std::vector<uint32_t> starts_ = {0};
};

}  // namespace lyceum::learning
