#include <fmt/core.h>

#include "services/games/checkers/fen.h"
#include "services/games/checkers/pdn.h"

namespace lyceum::games::checkers {

std::string WritePdn(const Record& record, std::optional<double> payoff) {
  constexpr size_t kLineLength = 80;
  std::string result = "*";
  if (payoff) result = *payoff == 0 ? "1/2-1/2" : (*payoff > 0 ? "1-0" : "0-1");
  std::string text = fmt::format("[GameType \"21\"]\n[Result \"{}\"]\n", result);
  if (!record.position.empty() && record.position != WriteFen(kStart))
    text += fmt::format("[FEN \"{}\"]\n", record.position);

  std::string line;
  const auto add = [&](const std::string& item) {
    if (line.size() + item.size() >= kLineLength) text += std::exchange(line, "") + "\n";
    line += (line.empty() ? "" : " ") + item;
  };
  const size_t first_ply = record.position.starts_with('W') ? 1 : 0;
  for (size_t ply = first_ply; const std::string& move : record.moves) {
    const bool is_black = ply % 2 == 0;
    add(is_black || ply == first_ply
            ? fmt::format("{}{} {}", ply / 2 + 1, is_black ? "." : "...", move)
            : move);
    ++ply;
  }
  add(result);
  return text + line + "\n";
}

}  // namespace lyceum::games::checkers
