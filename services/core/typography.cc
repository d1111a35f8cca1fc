#include "services/core/typography.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "services/core/scanner.h"
#include "services/core/text.h"

namespace lyceum {
namespace {

bool GroupsDigits(std::string_view before, std::string_view after) {
  const std::string_view group = after.substr(0, 4);
  return !before.empty() && absl::ascii_isdigit(before.back()) &&
         std::min(group.find_first_not_of("0123456789"), group.size()) == 3;
}

// In place, since a file may be large. `plain` is the shorter.
void Replace(std::string& text, std::string_view odd, std::string_view plain) {
  const std::string_view all = text;
  size_t read = all.find(odd);
  if (read == std::string_view::npos) return;
  size_t written = read;
  const auto write = [&](std::string_view part) {
    std::char_traits<char>::move(text.data() + written, part.data(), part.size());
    written += part.size();
  };
  while (read < all.size()) {
    const std::string_view rest = all.substr(read + odd.size());
    const std::string_view until_next = rest.substr(0, rest.find(odd));
    write(!plain.empty() && GroupsDigits(all.substr(0, written), rest) ? odd : plain);
    write(until_next);
    read += odd.size() + until_next.size();
  }
  text.resize(written);
}

}  // namespace

void RemoveInvisibleCharacters(std::string& text) {
  Replace(text, kByteOrderMark, "");
  for (const std::string_view space : {"\u00a0", "\u202f", "\u200b"}) Replace(text, space, " ");
  text.resize(text.find_last_not_of('\x1a') + 1);
}

std::string_view CurlyQuoteHint(std::string_view text) {
  for (const std::string_view quote : {"“", "”", "‘", "’"}) {
    if (text.find(quote) != std::string_view::npos) return "write straight quotes, not curly ones";
  }
  return "";
}

std::string NotJson(std::string_view complaint, std::string_view text) {
  // It starts with the name of an exception, and quotes up to the first byte that is wrong.
  const bool is_at_sign = complaint.find("\xE2'") != std::string_view::npos;
  const std::string_view hint = is_at_sign ? CurlyQuoteHint(text) : "";
  return fmt::format("not JSON: {}{}{}", Abbreviate(complaint.substr(complaint.find(' ') + 1), 200),
                     hint.empty() ? "" : "; ", hint);
}

}  // namespace lyceum
