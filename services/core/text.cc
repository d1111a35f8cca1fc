#include "services/core/text.h"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <cstdint>
#include <numeric>
#include <vector>

namespace lyceum {
namespace {

// Insertions, deletions, substitutions and swaps of neighbours.
size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> before(b.size() + 1);
  std::vector<size_t> previous(b.size() + 1);
  std::vector<size_t> current(b.size() + 1);
  std::iota(previous.begin(), previous.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    current[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t substitution = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      current[j] = std::min({substitution, previous[j] + 1, current[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        current[j] = std::min(current[j], before[j - 2] + 1);
      }
    }
    before.swap(previous);
    previous.swap(current);
  }
  return previous.back();
}

}  // namespace

std::string Printable(std::string_view bytes) {
  namespace utf = boost::locale::utf;
  std::string text(bytes);
  for (auto next = text.begin(); next != text.end();) {
    const auto first = next;
    const uint32_t code = utf::utf_traits<char>::decode(next, text.end());
    const bool is_control = code < ' ' || (code >= 0x7f && code < 0xa0);
    if (is_control || !utf::is_valid_codepoint(code)) {
      *first = code >= '\t' && code <= '\r' ? ' ' : '?';
      next = first + 1;
    }
  }
  return text;
}

std::string Abbreviate(std::string_view bytes, size_t max_bytes) {
  if (bytes.size() <= max_bytes) return Printable(bytes);
  return Printable(bytes.substr(0, max_bytes - 3)) + "...";
}

std::string Counted(size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

Suggester::Suggester(std::string_view misspelt)
    : misspelt_(misspelt), best_distance_(std::min<size_t>(misspelt.size() / 3, 3) + 2) {}

void Suggester::Consider(std::string_view name) {
  constexpr size_t kLongestTyped = 64;
  const auto [shorter, longer] = std::minmax({name.size(), misspelt_.size()});
  if (longer - shorter >= best_distance_ || longer > kLongestTyped) return;
  const size_t distance = EditDistance(misspelt_, name);
  if (distance < best_distance_ && distance < longer) {
    best_distance_ = distance;
    best_ = name;
  }
}

std::string Suggester::Hint(std::string otherwise) const {
  return best_.empty() ? std::move(otherwise) : "did you mean '" + best_ + "'?";
}

}  // namespace lyceum
