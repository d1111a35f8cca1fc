// The fetches that `lyceum crawl` needs for nine tenths of a generated site's files, over those
// that breadth-first search needs, as the site's own server counts them. Usage: crawler [SITES
// [FIRST_SEED]]
#include <fmt/core.h>

#include <algorithm>

#include "tests/support/maze_site.h"
#include "tests/support/process.h"

namespace lyceum::test {
namespace {

double Fetches(const Maze& maze, const Words& options) {
  LoopbackSite site(maze.pages);
  Words command = {
      "lyceum", "crawl",   site.url(), "*.pdf",   "--delay",
      "0",      "--pages", "9999",     "--files", std::to_string((9 * maze.files + 9) / 10)};
  command.insert(command.end(), options.begin(), options.end());
  const Finished finished = RunProgram(command);
  if (finished.status != 0) throw std::runtime_error(finished.err);
  return static_cast<double>(maze.FetchesForMost(site.TakeRequests()));
}

std::string Summary(std::vector<double> shares) {
  std::ranges::sort(shares);
  return fmt::format("median {:.3f}, worst {:.3f}, {} of {} within a fifth",
                     shares[shares.size() / 2], shares.back(),
                     std::ranges::count_if(shares, [](double share) { return share <= 0.2; }),
                     shares.size());
}

void Measure(const char* name, MazeStyle style, uint64_t sites, uint64_t first_seed) {
  std::vector<double> fresh;
  std::vector<double> later;
  for (uint64_t seed = first_seed; seed < first_seed + sites; ++seed) {
    style.language = seed;
    const Scratch scratch;
    const Words model = {"--model", scratch.path() / "guide"};
    const Maze first(seed, style);
    const Maze second(~seed, style);
    fresh.push_back(Fetches(first, model) / Fetches(first, {"--breadth-first"}));
    later.push_back(Fetches(second, model) / Fetches(second, {"--breadth-first"}));
  }
  fmt::print("{}\n  first crawl: {}\n  another site, with its model: {}\n", name, Summary(fresh),
             Summary(later));
}

}  // namespace
}  // namespace lyceum::test

int main(int argc, char** argv) try {
  using lyceum::test::Measure;
  const uint64_t sites = argc > 1 ? std::stoul(argv[1]) : 20;
  const uint64_t seed = argc > 2 ? std::stoul(argv[2]) : 1000;
  Measure("plain hints", {.plain_hints = 0.5}, sites, seed);
  Measure("made-up words alone", {}, sites, seed);
  Measure("faint hints, more decoys", {.telling_links = 0.3, .topical_words = 0.1, .decoys = 0.2},
          sites, seed);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
