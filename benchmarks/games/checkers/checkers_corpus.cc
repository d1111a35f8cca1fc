// Checks checkers against the reference data: checkers_corpus GAMES_DATA_FOLDER [DEEPEST_PERFT]
#include <fmt/core.h>

#include <fstream>
#include <map>

#include "absl/strings/str_split.h"
#include "benchmarks/games/checkers/open.h"
#include "services/games/checkers/endgame_index.h"
#include "services/games/checkers/moves.h"
#include "services/games/checkers/retrograde.h"

namespace lyceum::games::checkers {
namespace {

using Row = std::vector<std::string>;

std::vector<Row> RowsOf(const std::filesystem::path& file) {
  std::vector<Row> rows;
  std::ifstream stream(file);
  std::string line;
  for (std::getline(stream, line); std::getline(stream, line);)
    rows.push_back(absl::StrSplit(line, '\t'));
  return rows;
}

class Tally {
 public:
  void Add(bool agrees, const auto& what) {
    ++checked_;
    if (!agrees && ++wrong_ <= 10) fmt::print("MISMATCH: {}\n", what);
  }
  bool Report(std::string_view name) const {
    fmt::print("{}: {} of {} agree\n", name, checked_ - wrong_, checked_);
    return checked_ > 0 && wrong_ == 0;
  }

 private:
  size_t checked_ = 0;
  size_t wrong_ = 0;
};

bool CheckPerft(const std::filesystem::path& folder, int deepest) {
  Tally tally;
  const auto check = [&](const std::string& fen, int depth, const std::string& count) {
    Context context;
    tally.Add(std::to_string(OpenAt(fen)->Perft(depth, context)) == count,
              fmt::format("perft({}) of '{}'", depth, fen));
  };
  for (const Row& row : RowsOf(folder / "perft_start.tsv")) {
    if (std::stoi(row[0]) <= deepest) check("", std::stoi(row[0]), row[1]);
  }
  for (const Row& row : RowsOf(folder / "perft_positions.tsv")) {
    for (int depth = 1; depth < std::ssize(row); ++depth) check(row[0], depth, row[depth]);
  }
  return tally.Report("perft counts");
}

PositionPtr Replayed(const Record& record) {
  PositionPtr position = OpenAt(record.position);
  for (const std::string& move : record.moves) test::Must(position->Play(move));
  return position;
}

bool CheckRecords(const std::filesystem::path& folder) {
  const auto read = [](const std::string& name, const std::string& text) {
    return test::Must(CheckersEntry().read_records({name, text}));
  };
  Tally tally;
  std::map<std::string, std::vector<Record>> files;
  for (const Row& row : RowsOf(folder / "pdn_replay.tsv")) {
    if (!files.contains(row[0])) files[row[0]] = read(row[0], test::Contents(folder / row[0]));
    const Record& record = files[row[0]].at(std::stoul(row[1]) - 1);
    const PositionPtr last = Replayed(record);
    const PositionPtr again = Replayed(read("written", last->RecordText()).at(0));
    tally.Add(record.moves.size() == std::stoul(row[2]) && last->Text(std::nullopt) == row[4] &&
                  again->Text(std::nullopt) == row[4],
              row[0] + " game " + row[1]);
  }
  return tally.Report("PDN records, read and written");
}

// What a position's moves make of its distance, looking forwards.
Distance BestByMoves(const State& state, const Distances& distances, bool is_to_end) {
  const auto merit = [](Distance distance) {
    return distance == kDrawn ? 0 : (IsWin(distance) ? 1 : -1) * (1000 - PliesOf(distance));
  };
  Moves moves;
  AddMoves(state, moves);
  Distance best = LossIn(0);
  for (const Move& move : moves) {
    const State next = After(state, move);
    const std::vector<Distance>& table = is_to_end ? distances.to_end : distances.to_progress;
    const Distance reply = next.own == 0 ? LossIn(0) : table[IndexOf(next)];
    const int plies = is_to_end || next.quiet_plies > 0 ? PliesOf(reply) + 1 : 1;
    const Distance own = reply == kDrawn ? kDrawn : (IsWin(reply) ? LossIn(plies) : WinIn(plies));
    if (merit(own) > merit(best)) best = own;
  }
  return best;
}

bool CheckEndgames() {
  Context context;
  const Distances distances = AnalyseBackwards(kEndgamePieces, context).value_or(Distances{});
  Tally tally;
  int longest_win = 0;
  int longest_wait = 0;
  for (size_t index = 0; index < distances.to_end.size(); ++index) {
    const std::optional<State> state = StateAt(index);
    if (!state) continue;
    const Distance to_end = distances.to_end[index];
    const Distance to_progress = distances.to_progress[index];
    tally.Add(to_end == BestByMoves(*state, distances, true) &&
                  to_progress == BestByMoves(*state, distances, false) &&
                  PliesOf(to_progress) <= kQuietPliesForDraw,
              index);
    if (IsWin(to_end)) longest_win = std::max(longest_win, PliesOf(to_end));
    longest_wait = std::max(longest_wait, PliesOf(to_progress));
  }
  return tally.Report(fmt::format("endgames (longest win {} plies, longest wait for progress {})",
                                  longest_win, longest_wait));
}

}  // namespace
}  // namespace lyceum::games::checkers

int main(int count, char** arguments) try {
  namespace checkers = lyceum::games::checkers;
  if (count < 2) throw std::runtime_error("usage: checkers_corpus GAMES_DATA_FOLDER [DEPTH]");
  const std::filesystem::path folder = std::filesystem::path(arguments[1]) / "checkers";
  const bool perft = checkers::CheckPerft(folder, count > 2 ? std::stoi(arguments[2]) : 12);
  const bool records = checkers::CheckRecords(folder);
  return checkers::CheckEndgames() && perft && records ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
