// A site's robots.txt, by RFC 9309, and its Crawl-delay.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lyceum::crawler {

inline constexpr const char* kAgent = "lyceum";

class Robots {
 public:
  explicit Robots(std::string_view text = "");

  // For an `Address::target`.
  bool Allows(std::string_view target) const;
  double delay_seconds() const { return group_.delay_seconds; }

 private:
  struct Rule {
    std::string pattern;
    bool allows;
  };

  struct Group {
    void Add(std::string_view key, const std::string& value);

    std::vector<Rule> rules;
    double delay_seconds = 0;
  };

  Group group_;
};

}  // namespace lyceum::crawler
