#include "services/core/diagnostics.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "services/core/errors.h"
#include "services/core/input_limits.h"
#include "services/core/scanner.h"
#include "services/core/text.h"
#include "services/core/typography.h"

namespace lyceum {
namespace {

constexpr size_t kExcerptRadius = 80;
constexpr size_t kMaxMessageBytes = 400;
constexpr size_t kErrorsInStatus = 3;

uint32_t CountCharacters(std::string_view bytes) {
  return static_cast<uint32_t>(
      std::ranges::count_if(Printable(bytes), [](char byte) { return (byte & 0xc0) != 0x80; }));
}

// The parts of a position's line before it and from it on.
std::pair<std::string_view, std::string_view> SplitLine(Position at) {
  const std::string_view bytes = at.source->bytes;
  std::string_view before = bytes.substr(0, at.offset);
  before.remove_prefix(before.find_last_of("\r\n") + 1);
  if (before.starts_with(kByteOrderMark)) before.remove_prefix(kByteOrderMark.size());
  const std::string_view after = bytes.substr(at.offset);
  return {before, after.substr(0, after.find_first_of("\r\n"))};
}

std::string Excerpt(std::string_view before, std::string_view after) {
  before.remove_prefix(before.size() - std::min(before.size(), kExcerptRadius));
  return Printable(before) + Abbreviate(after, kExcerptRadius) + "\n" +
         std::string(CountCharacters(before), ' ') + "^";
}

std::string_view Name(Severity severity) {
  if (severity == Severity::kWarning) return "warning";
  return severity == Severity::kError ? "error" : "unsupported";
}

}  // namespace

uint32_t LineOf(Position at) {
  const std::string& bytes = at.source->bytes;
  uint32_t line = 1;
  for (uint32_t i = 0; i < at.offset; ++i) {
    if (bytes[i] == '\n' || (bytes[i] == '\r' && bytes[i + 1] != '\n')) ++line;
  }
  return line;
}

std::string Diagnostic::ToString() const {
  const std::string_view lines = excerpt;
  const size_t caret = lines.find('\n');
  return fmt::format("{}:{}:{}: {}: {}{}{}\n  {}\n  {}", file, line, column, Name(severity),
                     message, hint.empty() ? "" : "; ", hint, lines.substr(0, caret),
                     lines.substr(caret + 1));
}

void Diagnostics::Error(Position at, std::string_view message, std::string_view hint) {
  Add(Severity::kError, at, message, hint);
}

void Diagnostics::Warning(Position at, std::string_view message, std::string_view hint) {
  Add(Severity::kWarning, at, message, hint);
}

void Diagnostics::Unsupported(Position at, std::string_view feature) {
  Add(Severity::kUnsupported, at, feature, "");
}

bool Diagnostics::full() const { return errors_ >= kMaxDiagnostics; }

void Diagnostics::Add(Severity severity, Position at, std::string_view message,
                      std::string_view hint) {
  const bool is_warning = severity == Severity::kWarning;
  if (is_warning ? found_.size() - errors_ >= kMaxDiagnostics : full()) return;
  if (!is_warning) ++errors_;
  // What is missing at the end belongs after the last word, not on an empty line below it.
  if (at.offset == at.source->bytes.size())
    at.offset = static_cast<uint32_t>(at.source->bytes.find_last_not_of(" \t\r\n") + 1);
  const auto [before, after] = SplitLine(at);
  if (hint.empty() && severity == Severity::kError)
    hint = CurlyQuoteHint(after.substr(0, kExcerptRadius));
  found_.push_back({.severity = severity,
                    .file = at.source->name,
                    .line = LineOf(at),
                    .column = CountCharacters(before) + 1,
                    .message = Abbreviate(message, kMaxMessageBytes),
                    .hint = Abbreviate(hint, kMaxMessageBytes),
                    .excerpt = Excerpt(before, after)});
}

std::vector<Diagnostic> Diagnostics::Sorted() const {
  std::vector<Diagnostic> sorted = found_;
  std::ranges::stable_sort(sorted, {}, [this](const Diagnostic& each) {
    return std::tuple(std::ranges::find(found_, each.file, &Diagnostic::file), each.line,
                      each.column);
  });
  return sorted;
}

absl::Status Diagnostics::ToStatus(std::string_view reason) const {
  if (!has_errors()) return absl::OkStatus();
  std::vector<Diagnostic> errors = Sorted();
  std::erase_if(errors, [](const Diagnostic& each) { return each.severity == Severity::kWarning; });
  // An unsupported feature comes first: other errors often follow from it.
  std::ranges::stable_sort(errors, std::greater(), &Diagnostic::severity);
  std::string message = errors.front().ToString();
  for (size_t i = 1; i < std::min(errors.size(), kErrorsInStatus); ++i) {
    message += "\n" + errors[i].ToString();
  }
  if (errors.size() > kErrorsInStatus) {
    message += "\nand " + Counted(errors.size() - kErrorsInStatus, "more error");
  }
  const bool unsupported = errors.front().severity == Severity::kUnsupported;
  return BadInput(unsupported ? "UNSUPPORTED_FEATURE" : reason, message);
}

}  // namespace lyceum
