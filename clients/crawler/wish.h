// Which links the user wants, and what the look of another link promises before anything is learnt.
#pragma once

#include <re2/re2.h>

#include <memory>
#include <string>
#include <vector>

#include "clients/crawler/address.h"
#include "services/core/errors.h"

namespace lyceum::crawler {

class Wish {
 public:
  enum class Syntax : uint8_t { kWildcards, kRegex };

  // Letter case does not count. With "*" the pattern must fit a whole file name, address or link
  // text, and otherwise any part of one.
  static absl::StatusOr<Wish> Parse(const std::string& pattern, Syntax syntax);

  bool Wants(const Address& address, const std::string& text) const;
  // On the scale of log odds.
  double Promise(const Address& address, const std::string& text) const;

 private:
  std::unique_ptr<RE2> pattern_;
  std::vector<std::string> words_;
};

// False if its extension is that of a picture, a document, an archive or the like.
bool MayBeAPage(const Address& address);

}  // namespace lyceum::crawler
