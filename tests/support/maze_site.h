// Sites of five levels and about 1,500 pages, in which a few branches lead to PDF files. Their
// words are made up from a seed, so a crawler can know none of them beforehand, plain hints aside.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "tests/support/loopback_site.h"

namespace lyceum::test {

struct MazeStyle {
  uint64_t language = 0;       // Sites with the same one share their topics' words.
  double telling_links = 0.6;  // The share of links to a fruitful branch that name its topic.
  double topical_words = 0.3;  // The share of a page's words that are of its topic.
  double decoys = 0.1;  // The share of links to a barren page that name that topic, or "download".
  double plain_hints =
      0;  // The share of links to a fruitful branch that say "documents" or the like.
  // A tenth as many of the others do.
};

struct Maze {
  Maze(uint64_t seed, const MazeStyle& style);

  // How many of these requests it took to see nine tenths of the files; all if they never did.
  size_t FetchesForMost(std::span<const std::string> requests) const;

  LoopbackSite::Resources pages;
  std::map<std::string, size_t> files_on;
  size_t files = 0;
};

}  // namespace lyceum::test
