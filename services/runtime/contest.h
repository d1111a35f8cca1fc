// One game as a referee sees it: sides that send moves as text. The arena knows games and worlds
// only through this. The same setup and the same moves must give the same contest.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lyceum/v1/arena.pb.h"
#include "services/core/context.h"
#include "services/core/errors.h"

namespace lyceum {

// It lasts only until the contest is opened.
struct ContestSetup {
  const v1::Tournament& tournament;
  std::vector<const v1::Entrant*> sides;  // With their models' bytes, unless it is only replayed.
  uint64_t opening_seed = 0;
  uint64_t luck_seed = 0;
};

class Contest {
 public:
  static constexpr int kChance = -1;

  // Works out a built-in player's move. It runs on another thread, while other sides may move and
  // even after the contest is gone, so it shares nothing that changes.
  using Thought = std::function<absl::StatusOr<std::string>(Context&)>;

  virtual ~Contest() = default;

  // The sides that must move now, in any order, or chance alone. None once it is over.
  virtual std::vector<int> Awaited() const = 0;
  // For an awaited side. Returns the move as the game spells it; an illegal one changes nothing. If
  // there are more than two sides, an empty move must be legal: it is made for one that forfeited.
  virtual absl::StatusOr<std::string> Play(int side, std::string_view move) = 0;
  // Chance's move, when it is awaited.
  virtual std::string Draw() const = 0;
  virtual Thought Think(int side) const = 0;

  // As a side sees it, or in full.
  virtual v1::View Show(std::optional<int> side) const = 0;
  // Whether a side can learn from the full view.
  virtual bool has_secrets() const = 0;
  // Whether a replay shows it now. In a world that is so only between ticks.
  virtual bool is_frame() const { return true; }

  // By side, once it is over. Higher is better.
  virtual std::vector<double> Scores() const = 0;
  // In the game's usual notation.
  virtual std::string Record() const = 0;
};

struct ContestKind {
  std::string name;
  size_t most_sides = 2;
  std::vector<v1::Entrant> gatekeepers;  // The opponents of a gauntlet, the weakest first.
  std::function<absl::StatusOr<std::unique_ptr<Contest>>(const ContestSetup&)> open;
  // Refuses a built-in player that could not play. It is quick.
  std::function<absl::Status(const v1::Tournament&, const v1::Entrant&)> check_player;
  // Writes the names and the result into a record, if its notation has a place for them. Any other
  // record is put under a comment that begins with '#'.
  std::function<std::string(const v1::Tournament&, const v1::ArenaGame&)> tagged_record;
};

}  // namespace lyceum
