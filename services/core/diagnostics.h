#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "services/core/source_text.h"

namespace lyceum {

// The numbers are those of the API's `Severity`.
enum class Severity : uint8_t {
  kWarning = 1,
  kError = 2,
  kUnsupported = 3,  // Correct input that uses a feature we do not have.
};

// Something found in an input file. All its text is printable UTF-8.
struct Diagnostic {
  Severity severity = Severity::kError;
  std::string file;
  uint32_t line = 1;
  uint32_t column = 1;  // In characters.
  std::string message;
  std::string hint;     // The likely fix, if one is known.
  std::string excerpt;  // The source line, or part of a long one, above a line with a caret.

  // As compilers print it.
  std::string ToString() const;
};

// Collects up to `kMaxDiagnostics` errors and as many warnings.
class Diagnostics {
 public:
  void Error(Position at, std::string_view message, std::string_view hint = "");
  void Warning(Position at, std::string_view message, std::string_view hint = "");
  void Unsupported(Position at, std::string_view feature);

  bool has_errors() const { return errors_ > 0; }
  size_t error_count() const { return errors_; }
  // Further errors would be dropped, so readers can stop.
  bool full() const;
  // By file, in order of first mention, then by line.
  std::vector<Diagnostic> Sorted() const;
  // OK without errors. Otherwise the first few, under `reason`, or under UNSUPPORTED_FEATURE.
  absl::Status ToStatus(std::string_view reason) const;

 private:
  void Add(Severity severity, Position at, std::string_view message, std::string_view hint);

  std::vector<Diagnostic> found_;
  size_t errors_ = 0;
};

// The line of a position, from 1. LF, CRLF and a lone CR each end a line.
uint32_t LineOf(Position at);

}  // namespace lyceum
