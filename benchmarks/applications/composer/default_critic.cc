// Prints the built-in critic, services/applications/composer/default.critic. It learns from the
// composer's own candidates, for briefs of many kinds.
#include <array>
#include <iostream>

#include "services/applications/composer/candidate.h"
#include "services/applications/composer/critic.h"
#include "tests/support/scratch.h"

int main() try {
  using lyceum::test::Must;
  namespace composer = lyceum::composer;
  lyceum::Random random(1);
  lyceum::Context context;
  const auto any = [&](const auto& choices) { return choices[random.Below(choices.size())]; };
  std::vector<composer::Tune> tunes;
  while (tunes.size() < 3000) {
    const composer::Brief brief = Must(composer::Brief::Parse(
        {.key = any(std::array{"C", "G", "D", "F", "Am", "Em"}),
         .metre = any(std::array{"2/4", "3/4", "4/4", "6/8", "9/8", "2/2"}),
         .form = any(std::array{"AB", "ABA", "AABA", "AABB", "ABAC", "ABABCDCD"}),
         .phrase_bars = any(std::array{4U, 4U, 8U}),
         .cadence = any(std::array{"perfect", "perfect", "plagal"}),
         .range = any(std::array{"C4-G5", "C4-D5", "B3-B5"}),
         .max_leap = any(std::array{5U, 7U, 7U, 9U, 12U})}));
    composer::Tune tune = Must(DrawCandidate(brief, random, context));
    if (!tune.bars.empty()) tunes.push_back(std::move(tune));
  }
  composer::Critic critic;
  critic.Study(tunes, 1, context);
  std::cout << critic.Save();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
