#include "clients/cli/row_printer.h"

#include <unistd.h>

#include <array>
#include <charconv>

namespace lyceum::cli {
namespace {

using Digits = std::array<char, 32>;

std::string_view Spell(Digits& digits, auto... number) {
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), number...).ptr};
}

}  // namespace

bool PrintsToTerminal() { return isatty(STDOUT_FILENO) == 1; }

RowPrinter::RowPrinter(const Session& session, const std::vector<std::string>& headings,
                       Headings shown)
    : session_(session) {
  constexpr size_t kLeastWidth = 12;
  for (const std::string& heading : headings)
    widths_.push_back(std::max(heading.size(), kLeastWidth));
  if (!is_terminal_ && shown == Headings::kOnTerminal) return;
  for (const std::string& heading : headings) Text(heading);
  EndRow();
}

RowPrinter& RowPrinter::Text(std::string_view cell) {
  if (column_ > 0 && is_terminal_) line_.resize(std::max(next_tab_stop_, line_.size() + 2), ' ');
  if (column_ > 0 && !is_terminal_) line_ += '\t';
  line_ += cell;
  next_tab_stop_ += widths_[column_++] + 2;
  return *this;
}

RowPrinter& RowPrinter::Whole(uint64_t cell) {
  Digits digits;
  return Text(Spell(digits, cell));
}

RowPrinter& RowPrinter::Real(double cell) {
  Digits digits;
  return Text(is_terminal_ ? Spell(digits, cell, std::chars_format::general, 6)
                           : Spell(digits, cell));
}

void RowPrinter::EndRow() {
  session_.PrintLine(line_);
  line_.clear();
  column_ = next_tab_stop_ = 0;
}

}  // namespace lyceum::cli
