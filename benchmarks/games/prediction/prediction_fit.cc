// Usage: prediction_fit GAMES_DATA
// Prints the coefficients that `Habits` starts from: its own learning, slowed down, and carried on
// through the tuning half of the people.
#include <fmt/format.h>

#include "benchmarks/games/prediction/people.h"
#include "services/games/prediction/habits.h"

int main(int argc, char** argv) try {
  namespace prediction = lyceum::games::prediction;
  if (argc != 2) throw std::invalid_argument("usage: prediction_fit GAMES_DATA");
  const auto game = lyceum::test::Must(prediction::ThrowGame::Named("rps"));
  const prediction::Halves people = ReadPeople(game, argv[1]);
  prediction::Habits::Coefficients coefficients{};
  for (int pass = 1; pass <= 20; ++pass) {
    for (const std::vector<prediction::Throw>& throws : people.tuning) {
      prediction::Habits habits(game, coefficients, 0.003 / pass);
      for (const prediction::Throw next : throws) habits.Add(next);
      coefficients = habits.coefficients();
    }
  }
  fmt::print("{:.2f}\n", fmt::join(coefficients, ", "));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
