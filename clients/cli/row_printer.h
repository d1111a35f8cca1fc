// A table on standard output. On a terminal it has headings, aligned columns and six digits.
// Otherwise it is tab-separated in full precision, with headings only if they carry information.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "clients/cli/session.h"

namespace lyceum::cli {

bool PrintsToTerminal();

class RowPrinter {
 public:
  enum class Headings : uint8_t { kOnTerminal, kAlways };

  RowPrinter(const Session& session, const std::vector<std::string>& headings,
             Headings shown = Headings::kOnTerminal);
  RowPrinter(const RowPrinter&) = delete;
  RowPrinter& operator=(const RowPrinter&) = delete;

  RowPrinter& Text(std::string_view cell);
  RowPrinter& Whole(uint64_t cell);
  RowPrinter& Real(double cell);
  void EndRow();

 private:
  const Session& session_;
  bool is_terminal_ = PrintsToTerminal();
  std::string line_;
  std::vector<size_t> widths_;
  size_t column_ = 0;
  size_t next_tab_stop_ = 0;
};

// Remarks on standard error, one for each of a reply's `notes`.
void PrintNotes(const auto& reply, const Session& session) {
  for (const std::string& note : reply.notes()) session.Remark("note: " + note);
}

}  // namespace lyceum::cli
