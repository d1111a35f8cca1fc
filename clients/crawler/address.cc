#include "clients/crawler/address.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <charconv>
#include <memory>

#include "absl/strings/ascii.h"

namespace lyceum::crawler {
namespace {

constexpr size_t kLongestAddress = 2048;

// The byte that the text begins with an escape of.
std::optional<char> EscapeAt(std::string_view text) {
  unsigned char byte = 0;
  if (text.size() < 3 || text[0] != '%') return std::nullopt;
  if (std::from_chars(&text[1], &text[1] + 2, byte, 16).ptr != &text[1] + 2) return std::nullopt;
  return static_cast<char>(byte);
}

std::string Part(CURLU* url, CURLUPart part) {
  char* text = nullptr;
  if (curl_url_get(url, part, &text, CURLU_NO_DEFAULT_PORT) != CURLUE_OK) return "";
  const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
  return text;
}

// As browsers take it.
std::string Tidied(std::string_view link) {
  std::string text(link.substr(0, link.find('#')));
  absl::StripAsciiWhitespace(&text);
  std::erase_if(text, [](char c) { return c == '\t' || c == '\n' || c == '\r'; });
  std::replace(text.begin(), std::ranges::find(text, '?'), '\\', '/');
  return text;
}

}  // namespace

std::string NormalEscapes(std::string_view text) {
  constexpr std::string_view kUnreserved = "-._~";
  constexpr std::string_view kReserved = ":/?#[]@!$&'()*+,;=";
  std::string normal;
  while (!text.empty()) {
    const std::optional<char> escaped = EscapeAt(text);
    const char byte = escaped.value_or(text.front());
    text.remove_prefix(escaped ? 3 : 1);
    const bool is_plain = absl::ascii_isalnum(byte) || kUnreserved.find(byte) != kUnreserved.npos ||
                          (!escaped && kReserved.find(byte) != kReserved.npos);
    normal += is_plain ? std::string(1, byte) : fmt::format("%{:02X}", static_cast<uint8_t>(byte));
  }
  return normal;
}

std::string Unescaped(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::optional<char> escaped = EscapeAt(text);
    plain += escaped.value_or(text.front());
    text.remove_prefix(escaped ? 3 : 1);
  }
  return plain;
}

std::optional<Address> Address::Parse(std::string_view link, const std::string& base) {
  if (link.size() > kLongestAddress) return std::nullopt;
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  // Escapes come first, so that "%2e%2e" is resolved like "..", before robots.txt is asked.
  for (const std::string& step : {base, NormalEscapes(Tidied(link))}) {
    if (!step.empty() && curl_url_set(url.get(), CURLUPART_URL, step.c_str(), 0) != CURLUE_OK)
      return std::nullopt;
  }
  Address address{Part(url.get(), CURLUPART_SCHEME),
                  absl::AsciiStrToLower(Part(url.get(), CURLUPART_HOST)),
                  NormalEscapes(Part(url.get(), CURLUPART_PATH))};
  if (const std::string port = Part(url.get(), CURLUPART_PORT); !port.empty())
    address.host.append(":").append(port);
  if (const std::string query = Part(url.get(), CURLUPART_QUERY); !query.empty())
    address.target.append("?").append(NormalEscapes(query));
  const bool is_web = address.scheme == "http" || address.scheme == "https";
  return is_web && address.target.size() <= kLongestAddress ? std::optional(address) : std::nullopt;
}

}  // namespace lyceum::crawler
