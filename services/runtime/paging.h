#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "absl/strings/numbers.h"
#include "services/core/errors.h"

namespace lyceum {

// Part of a list. A page token is the position of the page's first item.
struct Page {
  uint64_t start = 0;
  size_t size = 0;
};

template <typename ListRequest>
absl::StatusOr<Page> PageOf(const ListRequest& request) {
  Page page{.size = request.page_size() == 0 ? 100 : std::min<size_t>(request.page_size(), 1000)};
  if (request.page_token().empty() || absl::SimpleAtoi(request.page_token(), &page.start))
    return page;
  return BadInput("INVALID_PAGE_TOKEN", "the page token is not one that this list gave out");
}

}  // namespace lyceum
