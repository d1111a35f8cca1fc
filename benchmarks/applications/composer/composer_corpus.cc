// Measures the critic: on the Nottingham tunes in FOLDER/melodies, and on simulated listeners.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "services/applications/composer/abc.h"
#include "services/applications/composer/composer.h"
#include "services/applications/composer/variants.h"
#include "tests/support/scratch.h"

namespace lyceum::composer {
namespace {

using test::Must;

struct Share {
  void Add(bool holds) {
    hits += holds ? 1 : 0;
    ++count;
  }
  double percent() const { return 100 * hits / count; }

  double hits = 0;
  double count = 0;
};

// The mean of the shares of tunes that score above a half, and of variants that do not.
double Separation(std::string_view name, const Critic& critic, const std::vector<Tune>& tunes) {
  Random random(99);
  Share accepted;
  Share rejected;
  Share ordered;
  std::map<std::string_view, Share> by_rule;
  for (const Tune& tune : tunes) {
    const double own = critic.Score(FeaturesOf(tune));
    accepted.Add(own > 0.5);
    for (const Variant& variant : RuleBreakingVariants(tune, random)) {
      const double score = critic.Score(FeaturesOf(variant.tune));
      rejected.Add(score <= 0.5);
      by_rule[variant.rule].Add(score <= 0.5);
      ordered.Add(own > score);
    }
  }
  const double mean = (accepted.percent() + rejected.percent()) / 2;
  fmt::print("{}: {:.1f}% ({:.1f}% of {} tunes, {:.1f}% of {} variants; {:.1f}% of pairs)\n ", name,
             mean, accepted.percent(), accepted.count, rejected.percent(), rejected.count,
             ordered.percent());
  for (const auto& [rule, share] : by_rule) fmt::print(" {} {:.0f}%", rule, share.percent());
  fmt::print("\n");
  return mean;
}

bool SeparatesFolkTunes(const std::filesystem::path& folder) {
  Context context;
  std::vector<Tune> training;
  std::vector<Tune> held_out;
  const std::filesystem::directory_iterator files(folder);
  for (const auto& path : std::set<std::filesystem::path>(begin(files), end(files))) {
    if (path.extension() != ".abc") continue;
    const std::string name = path.stem();
    const bool trains = name.starts_with("reels") || name == "jigs" || name == "hpps";
    std::ranges::move(Must(ReadAbc({name, test::Contents(path)}, context)),
                      std::back_inserter(trains ? training : held_out));
  }
  fmt::print("{} training and {} held-out tunes\n", training.size(), held_out.size());
  Separation("built-in critic", Must(Critic::Shipped()), held_out);
  constexpr int kSeeds = 5;
  double mean = 0;
  for (int seed = 0; seed < kSeeds; ++seed) {
    Critic critic;
    critic.Study(training, seed, context);
    mean += Separation(fmt::format("trained with seed {}", seed), critic, held_out) / kSeeds;
  }
  fmt::print("mean: {:.1f}%\n", mean);
  return mean >= 90 && training.size() + held_out.size() == 1034;
}

// Listeners hear the notes, and know nothing of the critic's features.
using Liking = double (*)(const std::vector<Note>& notes);

double Busy(const std::vector<Note>& notes) { return static_cast<double>(notes.size()); }

double Leaping(const std::vector<Note>& notes) {
  Share leaps;
  for (size_t i = 1; i < notes.size(); ++i)
    leaps.Add(std::abs(notes[i].pitch - notes[i - 1].pitch) >= 3);
  return leaps.percent();
}

double SlowAndSmooth(const std::vector<Note>& notes) { return -Busy(notes) - Leaping(notes); }

double Moderate(const std::vector<Note>& notes) { return -std::abs(Busy(notes) - 80); }

bool LearnsListener(std::string_view name, Liking liking, const std::vector<Composition>& heard,
                    const std::vector<Composition>& fresh) {
  const auto likings = [&](const std::vector<Composition>& compositions) {
    std::vector<double> values;
    for (const Composition& composition : compositions) {
      std::vector<Note> notes;
      for (const Bar& bar : composition.tune.bars)
        notes.insert(notes.end(), bar.notes.begin(), bar.notes.end());
      values.push_back(liking(notes));
    }
    return values;
  };
  const std::vector<double> known = likings(heard);
  const auto stars_for = [&](double value) {
    const auto worse = std::ranges::count_if(known, [&](double other) { return other < value; });
    return std::min<int>(1 + 5 * worse / std::ssize(known), 5);
  };
  // A third of the ratings are off by a star.
  Random random(5);
  std::vector<Rating> ratings;
  for (size_t i = 0; i < heard.size(); ++i) {
    const int slip = std::array{-1, 0, 0, 0, 0, 1}[random.Below(6)];
    ratings.push_back({heard[i].features, std::clamp<uint32_t>(stars_for(known[i]) + slip, 1, 5)});
  }
  Context context;
  Critic critic = Must(Critic::Shipped());
  const std::vector<double> truth = likings(fresh);
  const auto measure = [&] {
    std::vector<double> scores;
    scores.reserve(fresh.size());
    for (const Composition& each : fresh) scores.push_back(critic.Score(each.features));
    Share agreed;
    for (size_t i = 0; i < fresh.size(); ++i) {
      for (size_t k = 0; k < fresh.size(); ++k) {
        if (stars_for(truth[i]) > stars_for(truth[k])) agreed.Add(scores[i] > scores[k]);
      }
    }
    return agreed.percent();
  };
  const double before = measure();
  if (!critic.Learn(ratings, 0, context).ok()) return false;
  fmt::print("{}: {:.1f}% of pairs in the listener's order, from {:.1f}%\n", name, measure(),
             before);
  return measure() >= 80;
}

std::vector<Composition> Candidates(uint64_t seed, size_t count) {
  Context context;
  return Must(Compose({}, Must(Critic::Shipped()), {seed, count, count}, context)).best;
}

}  // namespace
}  // namespace lyceum::composer

int main(int count, char** arguments) try {
  namespace composer = lyceum::composer;
  if (count != 2) return fmt::print("usage: composer_corpus FOLDER\n"), 2;
  bool passes = composer::SeparatesFolkTunes(std::filesystem::path(arguments[1]) / "melodies");
  const auto heard = composer::Candidates(1, 100);
  const auto fresh = composer::Candidates(2, 400);
  for (const auto& [name, liking] :
       {std::pair("many notes", &composer::Busy), std::pair("leaps", &composer::Leaping),
        std::pair("slow and smooth", &composer::SlowAndSmooth),
        std::pair("about 80 notes", &composer::Moderate)})
    passes &= composer::LearnsListener(name, liking, heard, fresh);
  return passes ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
