// Small helpers for text that is shown to people.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace lyceum {

// Valid UTF-8 without control characters: white space becomes a space, anything else unprintable
// a '?'. The length in bytes does not change.
std::string Printable(std::string_view bytes);

// Printable, and cut to `max_bytes` with "..." at the end if it was longer.
std::string Abbreviate(std::string_view bytes, size_t max_bytes);

// "1 argument", "2 arguments".
std::string Counted(size_t count, std::string_view noun);

// Finds the known name that a misspelt one most likely means.
class Suggester {
 public:
  explicit Suggester(std::string_view misspelt);

  void Consider(std::string_view name);
  // "did you mean 'name'?", or `otherwise` if no name came close.
  std::string Hint(std::string otherwise = "") const;

 private:
  std::string misspelt_;
  std::string best_;
  size_t best_distance_;
};

}  // namespace lyceum
