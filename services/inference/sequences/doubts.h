// Signs, gathered while a file of observations is read, that it may mean something else.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "services/inference/sequences/model.h"

namespace lyceum::sequences {

// Whether a mark separates thousands rather than decimals.
class GroupingDoubt {
 public:
  // `number` has been read with `mark` as its decimal mark.
  void See(std::string_view number, char mark);
  // A number that can be read both ways. Empty if there is none, or if another settles it.
  std::string_view example() const { return is_settled_ ? std::string_view() : example_; }

 private:
  std::string_view example_;
  bool is_settled_ = false;
};

// Whether each line is one name, such as "light rain", rather than a sequence of words.
class PhraseDoubt {
 public:
  void See(std::string_view line, std::span<const uint32_t> words, const Names& symbols);
  // A line that can be read both ways. Empty if there is none, or if another settles it.
  std::string_view example() const { return is_settled_ ? std::string_view() : example_; }

 private:
  std::string_view example_;
  bool is_settled_ = false;
};

// As "36.6C" and "$5" do, and the heading "x1" does not.
bool StartsLikeNumber(std::string_view field);

}  // namespace lyceum::sequences
