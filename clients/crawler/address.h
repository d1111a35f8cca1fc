#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lyceum::crawler {

// An http or https address in one spelling, without a fragment or a password.
struct Address {
  // `link` may be relative to `base`. Nothing if it is malformed or of another scheme.
  static std::optional<Address> Parse(std::string_view link, const std::string& base = "");

  std::string Text() const { return scheme + "://" + host + target; }
  std::string_view path() const {
    return std::string_view(target).substr(0, target.find_first_of("?;"));
  }

  std::string scheme;
  std::string host;    // With the port, unless that is the scheme's own.
  std::string target;  // The path and the query.
};

// Escapes exactly the bytes that need it, in capitals, as RFC 9309 compares paths.
std::string NormalEscapes(std::string_view text);
std::string Unescaped(std::string_view text);

}  // namespace lyceum::crawler
