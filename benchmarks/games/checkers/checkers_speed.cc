// Times checkers: checkers_speed perft DEPTH | search DEPTH THREADS EVALUATOR | endgames
#include <fmt/core.h>

#include "benchmarks/games/checkers/open.h"
#include "services/games/checkers/endgames.h"
#include "services/games/player.h"

namespace lyceum::games::checkers {
namespace {

void TimePerft(int depth) {
  Context context;
  const auto start = Clock::now();
  const uint64_t count = OpenAt("")->Perft(depth, context);
  fmt::print("perft({}) = {} in {:.3f} s\n", depth, count, SecondsSince(start));
}

// Sixteen positions from the opening to the late middle game, each from a game of its own.
std::vector<PositionPtr> SamplePositions() {
  std::vector<PositionPtr> positions;
  for (Random random(1); positions.size() < 16;) {
    PositionPtr position = OpenAt("");
    for (size_t ply = 0; ply < 3 + 2 * positions.size() && !position->Payoff(); ++ply) {
      Context context;
      const Analysis analysis =
          test::Must(position->Search({"", "classic", {.depth = 6}}, context, {}));
      test::Must(position->Play(ply < 3 ? DrawMove(*position, random) : analysis.best[0].moves[0]));
    }
    if (!position->Payoff()) positions.push_back(std::move(position));
  }
  return positions;
}

void TimeSearch(int depth, uint32_t threads, const std::string& evaluator) {
  const std::vector<PositionPtr> positions = SamplePositions();
  const auto start = Clock::now();
  uint64_t nodes = 0;
  for (const PositionPtr& position : positions) {
    Context context({.threads = threads});
    nodes += test::Must(position->Search({"", evaluator, {.depth = depth}}, context, {})).nodes;
  }
  const double seconds = SecondsSince(start);
  fmt::print("depth {}, threads {}: {} nodes in {:.3f} s, {:.1f} M nodes/s\n", depth, threads,
             nodes, seconds, static_cast<double>(nodes) / seconds / 1e6);
}

void TimeEndgames() {
  Context context;
  const auto start = Clock::now();
  const std::optional<Endgames> built = Endgames::Build(kEndgamePieces, context);
  if (built) fmt::print("{} bytes in {:.2f} s\n", built->bytes().size(), SecondsSince(start));
}

}  // namespace
}  // namespace lyceum::games::checkers

int main(int count, char** arguments) try {
  namespace checkers = lyceum::games::checkers;
  const std::string_view what = count > 1 ? arguments[1] : "";
  if (what == "perft" && count == 3) {
    checkers::TimePerft(std::stoi(arguments[2]));
  } else if (what == "search" && count == 5) {
    checkers::TimeSearch(std::stoi(arguments[2]), std::stoi(arguments[3]), arguments[4]);
  } else if (what == "endgames") {
    checkers::TimeEndgames();
  } else {
    throw std::runtime_error(
        "usage: checkers_speed perft DEPTH | search DEPTH THREADS EVALUATOR | endgames");
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
