#include "services/games/backgammon/plays.h"

#include <climits>

#include "services/core/random.h"

namespace lyceum::games::backgammon {
namespace {

// Sums of these tell apart the positions that one roll can lead to.
constexpr auto kPointKeys = [] {
  std::array<uint64_t, kBar + 1> keys{};
  Random random(1);
  for (uint64_t& key : keys) key = random.Next();
  return keys;
}();

// What one more checker does for a point that has `count`: a blot is bad, and a second is good.
constexpr int AppealOfAdding(int count) { return count == 0 ? -3 : (count == 1 ? 6 : 0); }

class PlayLister {
 public:
  PlayLister(const Side& other, Plays& plays)
      : open_(OpenAgainst(other)), blots_(AllOpposite(other.blots())), plays_(plays) {}

  void List(const Side& mover, Dice dice) {
    if (dice.is_double()) {
      Extend<0, 4>({mover}, dice.high, dice.high, kBar);
    } else {
      Extend<0, 2>({mover}, dice.high, dice.low, kBar);
      Extend<0, 2>({mover}, dice.low, dice.high, kBar);
    }
    std::swap(plays_[0], plays_[favourite_]);
  }

 private:
  struct Partial {
    Side mover;
    Play play{};
    int dice_total = 0;
    Points hits = 0;
    uint64_t key = 0;
    int appeal = 0;
  };

  Points Sources(const Side& mover, int die) const {
    const Points movable = mover.on[kBar] > 0 ? Only(kBar) : mover.occupied & kBoard;
    const int rearmost = mover.rearmost();
    const Points bearing_off = rearmost <= 6 ? Only(std::min(die, rearmost)) : 0;
    return movable & (open_ << die | bearing_off);
  }

  // The steps of a double are made from the back forwards, so each position is reached just once.
  template <size_t Made, size_t Steps>
  void Extend(const Partial& partial, int die, int next_die, int last_source) {
    if constexpr (Made < Steps) {
      Points sources = Sources(partial.mover, die) & Between(1, Steps == 4 ? last_source : kBar);
      if (sources != 0) {
        for (; sources != 0; sources ^= Only(Highest(sources))) {
          const int from = Highest(sources);
          const Step step{static_cast<uint8_t>(from), static_cast<uint8_t>(die)};
          Extend<Made + 1, Steps>(With(partial, Made, step), next_die, die, from);
        }
        return;
      }
    }
    Keep(partial, /*may_repeat=*/Steps == 2);
  }

  Partial With(Partial partial, size_t index, Step step) const {
    const int to = step.to();
    const Points hit = blots_ & Only(to) & ~partial.hits;
    partial.appeal += (to == kOff ? 4 : AppealOfAdding(partial.mover.on[to])) -
                      AppealOfAdding(partial.mover.on[step.from] - 1) + (hit != 0 ? 6 + to / 2 : 0);
    partial.mover.Shift(step.from, to);
    partial.play[index] = step;
    partial.dice_total += step.die;
    partial.hits |= hit;
    partial.key += kPointKeys[to] - kPointKeys[step.from] + hit;
    return partial;
  }

  // Playing as many dice as possible, and of two the higher, is playing the highest total.
  void Keep(const Partial& partial, bool may_repeat) {
    if (partial.dice_total < dice_total_) return;
    if (partial.dice_total > dice_total_) {
      dice_total_ = partial.dice_total;
      plays_.clear();
      keys_.clear();
      best_appeal_ = INT_MIN;
    }
    if (may_repeat) {
      if (std::ranges::find(keys_, partial.key) != keys_.end()) return;
      keys_.push_back(partial.key);
    }
    if (partial.appeal > best_appeal_) {
      best_appeal_ = partial.appeal;
      favourite_ = plays_.size();
    }
    plays_.push_back(partial.play);
  }

  Points open_;
  Points blots_;
  Plays& plays_;
  FixedList<uint64_t, size_t{2} * kCheckers * kCheckers> keys_;
  int dice_total_ = -1;
  int best_appeal_ = INT_MIN;
  size_t favourite_ = 0;
};

}  // namespace

void ListPlays(const Sides& sides, Dice dice, Plays& plays) {
  PlayLister(sides[1], plays).List(sides[0], dice);
}

}  // namespace lyceum::games::backgammon
