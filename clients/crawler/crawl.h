// A focused crawl of one site. Wanted files are found as links, and not downloaded.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "clients/crawler/frontier.h"
#include "clients/crawler/site.h"
#include "clients/crawler/wish.h"

namespace lyceum::crawler {

struct CrawlOptions {
  Frontier::Order order = Frontier::Order::kBest;
  int most_clicks = 10;  // To a file.
  size_t most_fetches = 500;
  size_t most_files = SIZE_MAX;
  size_t most_page_bytes = 2 << 20;
  std::function<void(const std::string&)> on_problem = [](const std::string&) {};
};

struct Harvest {
  // For each file in the order of finding, the shortest path from the start to it.
  std::vector<std::vector<Address>> paths;
  size_t fetches = 0;     // Without robots.txt.
  size_t unvisited = 0;   // Pages of the site that a limit kept it from.
  size_t forbidden = 0;   // By robots.txt.
  size_t unreadable = 0;  // Wholly or in part. A page that does not exist is not among them.
};

// An error if the start cannot be read. The guide has learnt from all pages afterwards.
absl::StatusOr<Harvest> Crawl(Site& site, const Wish& wish, const CrawlOptions& options,
                              Guide& guide, Context& context);

}  // namespace lyceum::crawler
