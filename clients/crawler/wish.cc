#include "clients/crawler/wish.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "services/core/text.h"

namespace lyceum::crawler {

absl::StatusOr<Wish> Wish::Parse(const std::string& pattern, Syntax syntax) {
  if (pattern.empty()) return BadInput("USAGE", "give a pattern, such as '*.pdf'");
  std::string regex = pattern;
  if (syntax == Syntax::kWildcards) {
    regex = absl::StrReplaceAll(RE2::QuoteMeta(pattern), {{"\\*", ".*"}});
    if (absl::StrContains(pattern, '*')) regex = "(^|/)" + regex + "$";
  }
  RE2::Options options(RE2::Quiet);
  options.set_case_sensitive(false);
  Wish wish;
  wish.pattern_ = std::make_unique<RE2>(regex, options);
  if (!wish.pattern_->ok())
    return BadInput("USAGE", "the pattern is wrong: " + Printable(wish.pattern_->error()));
  const std::string lowered = absl::AsciiStrToLower(pattern);
  re2::StringPiece rest = lowered;
  for (std::string word; RE2::FindAndConsume(&rest, R"((\pL{3,}))", &word);)
    wish.words_.push_back(word);
  return wish;
}

bool Wish::Wants(const Address& address, const std::string& text) const {
  const std::string whole = address.Text();
  return std::ranges::any_of(
      std::array{text, Unescaped(whole), Unescaped(whole.substr(0, whole.find_first_of("?;")))},
      [&](const std::string& part) { return RE2::PartialMatch(part, *pattern_); });
}

double Wish::Promise(const Address& address, const std::string& text) const {
  static const RE2 stores("download|file|doc|paper|publication|archive|resource|material|data");
  static const RE2 chores("log-?(in|out)|sign-?(in|up|out)|register|privacy|calendar|cart|share");
  const std::string look = absl::AsciiStrToLower(Unescaped(address.target) + " " + text);
  const auto is_in_look = [&](const std::string& word) { return absl::StrContains(look, word); };
  return (std::ranges::any_of(words_, is_in_look) ? 1.0 : 0) +
         (RE2::PartialMatch(look, stores) ? 0.4 : 0) - (RE2::PartialMatch(look, chores) ? 1.0 : 0) -
         (absl::StrContains(address.target, '?') ? 0.5 : 0);
}

bool MayBeAPage(const Address& address) {
  static const RE2 others(
      R"((?i)\.(pdf|ps|docx?|xlsx?|pptx?|od[tsp]|epub|txt|csv|json|zip|gz|tgz|bz2|xz|7z|tar|rar|)"
      R"(iso|exe|deb|jar|png|jpe?g|gif|svg|webp|ico|mp[34]|wav|ogg|avi|mov|webm|css|js|woff2?)$)");
  return !RE2::PartialMatch(std::string(address.path()), others) &&
         !RE2::PartialMatch(address.target, others);
}

}  // namespace lyceum::crawler
