#include "services/games/checkers/endgames.h"

#include <fmt/core.h>

#include "services/games/checkers/retrograde.h"

namespace lyceum::games::checkers {
namespace {

// Names the format, and changes with any byte of the tables. Its length is fixed.
std::string SealOf(std::string_view tables) {
  return fmt::format("lyceum checkers endgames, format 1, {:016x}\n",
                     std::hash<std::string_view>()(tables));
}

}  // namespace

size_t Endgames::ByteCount(int pieces) { return 2 * IndexCount(pieces) + SealOf("").size(); }

std::optional<Endgames> Endgames::Build(int pieces, Context& context) {
  const std::optional<Distances> distances = AnalyseBackwards(pieces, context);
  if (!distances) return std::nullopt;
  std::string bytes;
  bytes.reserve(ByteCount(pieces));
  for (const std::vector<Distance>* table : {&distances->to_end, &distances->to_progress})
    bytes.append(reinterpret_cast<const char*>(table->data()), table->size());
  bytes += SealOf(bytes);
  return Endgames(pieces, std::move(bytes));
}

std::optional<Endgames> Endgames::FromBytes(int pieces, std::string bytes) {
  if (bytes.size() != ByteCount(pieces) ||
      !bytes.ends_with(SealOf(std::string_view(bytes).substr(0, 2 * IndexCount(pieces))))) {
    return std::nullopt;
  }
  return Endgames(pieces, std::move(bytes));
}

std::optional<Verdict> Endgames::Probe(const State& state) const {
  const size_t index = IndexOf(state);
  const auto to_end = static_cast<Distance>(bytes_[index]);
  if (to_end == kDrawn) return Verdict{0, 0};
  if (state.quiet_plies + PliesOf(to_end) > kQuietPliesForDraw &&
      state.quiet_plies + PliesOf(static_cast<Distance>(bytes_[count_ + index])) >
          kQuietPliesForDraw) {
    return std::nullopt;
  }
  return Verdict{IsWin(to_end) ? 1 : -1, PliesOf(to_end)};
}

}  // namespace lyceum::games::checkers
