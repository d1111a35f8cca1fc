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

  char decimal_mark() const { return decimal_mark_; }
  // "1,5" was taken for two numbers, and nothing in the file shows that it is not one.
  bool commas_may_be_decimal() const { return commas_may_be_decimal_; }

 private:
  bool Separates(char byte) const { return separates_[static_cast<unsigned char>(byte)]; }

  std::array<bool, 256> separates_ = {};
  char decimal_mark_ = '.';
  bool commas_may_be_decimal_ = false;
};

}  // namespace lyceum::sequences
