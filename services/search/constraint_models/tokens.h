// The tokens of FlatZinc and of the short form. The first mistake is kept, and from there on the
// text seems to have ended, so that a reader need not check after every step.
#pragma once

#include <string_view>

#include "services/core/context.h"
#include "services/core/diagnostics.h"
#include "services/core/scanner.h"
#include "services/search/constraint_models/value_set.h"

namespace lyceum::csp {

class Tokens {
 public:
  enum class Kind : uint8_t { kEnd, kName, kNumber, kFloat, kString, kSign };

  Tokens(const SourceText& source, char comment_marker, Context& context);

  Kind kind() const { return kind_; }
  std::string_view text() const { return text_; }
  Position position() const { return position_; }
  bool AtEnd() const { return kind_ == Kind::kEnd; }
  // Whether a line has ended since the token before.
  bool StartsLine() const;

  void Advance();
  bool Accept(std::string_view text) {
    if (text_ != text) return false;
    Advance();
    return true;
  }
  void Expect(std::string_view text);
  std::string_view TakeName();
  // With an optional minus before it.
  Value TakeNumber();

  // Calls `take` for each item up to `closer`. A comma may follow the last.
  template <typename Take>
  void TakeList(std::string_view closer, Take take) {
    while (!AtEnd() && text_ != closer) {
      take();
      if (!Accept(",")) break;
    }
    Expect(closer);
  }

  void Fail(Position at, std::string_view message, std::string_view hint = "");
  void FailExpecting(std::string_view what, std::string_view hint = "");
  void FailTooDeep();
  void Refuse(Position at, std::string_view feature);
  bool ok() const { return !has_halted_; }
  absl::Status status() const { return diagnostics_.ToStatus("INVALID_MODEL"); }

 private:
  void Halt();

  Scanner scanner_;
  Context& context_;
  Diagnostics diagnostics_;
  Kind kind_ = Kind::kEnd;
  std::string_view text_;
  Position position_;
  uint32_t previous_end_ = 0;
  bool has_halted_ = false;
};

}  // namespace lyceum::csp
