#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lyceum::crawler {

struct Link {
  std::string href;
  std::string text;  // With what its images say.
  bool has_image = false;
};

// What a crawl needs of an HTML page.
struct Page {
  // It takes broken HTML as a browser does. Nothing if the parser fails or takes seconds.
  static std::optional<Page> Parse(const std::string& html, const std::string& content_type = "");

  std::string base;         // Where relative links start, if the page says.
  std::string text;         // Its beginning.
  std::vector<Link> links;  // None if it tells robots to follow none.
};

}  // namespace lyceum::crawler
