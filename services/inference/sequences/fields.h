// Cuts the lines of a file of observations into fields.
#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace lyceum::sequences {

class FieldSplitter {
 public:
  struct Options {
    bool holds_numbers = false;
    bool names_have_blanks = false;
  };

  // The separators are semicolons, tabs and commas if the file has any, and otherwise blanks.
  FieldSplitter(std::string_view file, const Options& options);

  // Without quotes, surrounding blanks, and empty fields at the end of the line.
  void Split(std::string_view line, std::vector<std::string_view>& fields) const;

  bool splits_at_blanks() const { return Separates(' '); }
  void KeepBlanks() { separates_[' '] = false; }

  // "1.000" beside semicolons, or "1,000" without them, may well be a thousand.
  bool mark_may_group() const { return has_semicolons_ == (decimal_mark_ == '.'); }
  char decimal_mark() const { return decimal_mark_; }
  // "1,5" was taken for two numbers, and nothing in the file shows that it is not one.
  bool commas_may_be_decimal() const { return commas_may_be_decimal_; }

 private:
  bool Separates(char byte) const { return separates_[static_cast<unsigned char>(byte)]; }

  std::array<bool, 256> separates_ = {};
  char decimal_mark_ = '.';
  bool commas_may_be_decimal_ = false;
  bool has_semicolons_ = false;
};

// Whether a field that was split from this line stood in quotes.
inline bool WasQuoted(std::string_view field, std::string_view line) {
  const size_t at = field.data() - line.data();
  return at > 0 && at <= line.size() && line[at - 1] == '"';
}

}  // namespace lyceum::sequences
