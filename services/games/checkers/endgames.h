// Endgame databases: perfect play with a few pieces, found by retrograde analysis.
//
// Each position has two distances: to the end of the game, and to the next capture or man's move
// that keeps the result. The second decides whether a win comes before the no-progress draw. From a
// fresh count it always does, with up to four pieces.
#pragma once

#include "services/games/checkers/endgame_index.h"

namespace lyceum::games::checkers {

class Endgames {
 public:
  // Nothing if the context stops.
  static std::optional<Endgames> Build(int pieces, Context& context);
  // Nothing unless these are the unchanged `bytes()` of such databases, in the present format.
  static std::optional<Endgames> FromBytes(int pieces, std::string bytes);
  static size_t ByteCount(int pieces);

  std::string_view bytes() const { return bytes_; }

  // For a position in which both sides have pieces. Nothing if a win would come too late for the
  // no-progress rule: that is a draw, but only for this count of quiet moves.
  //
  // The result assumes that no earlier position of the game has occurred twice already. The plies
  // are those of the fastest win, which a high count of quiet moves may make the winner leave.
  std::optional<Verdict> Probe(const State& state) const;

 private:
  Endgames(int pieces, std::string bytes) : count_(IndexCount(pieces)), bytes_(std::move(bytes)) {}

  size_t count_;
  std::string bytes_;  // A byte a position for each distance in turn, and then a seal.
};

}  // namespace lyceum::games::checkers
