#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "absl/strings/ascii.h"
#include "services/core/text.h"
#include "services/inference/mdp/formats.h"
#include "services/inference/reading/lines.h"
#include "services/inference/reading/names.h"
#include "services/inference/reading/numbers.h"

namespace lyceum::mdp {
namespace {

using reading::InvalidModel;

constexpr uint32_t kMoves = 4;

class GridReader {
 public:
  explicit GridReader(Context& context) : context_(context) {}

  absl::StatusOr<Model> Read(const SourceText& source) && {
    // Settings come first, so that a letter may be explained below the drawing.
    for (const bool wants_settings : {true, false}) {
      for (reading::Lines lines(source); lines.Next();) {
        const std::string_view line = Trimmed(lines.line().substr(0, lines.line().find("//")));
        if (context_.ShouldStop(10 * line.size())) return Model();
        const size_t colon = line.find_first_of(":=");
        if (line.empty() || wants_settings != (colon != std::string_view::npos)) continue;
        const absl::Status status = wants_settings ? ReadSetting(line, colon) : ReadRow(line);
        if (!status.ok()) return Within(lines.Place(), status);
      }
    }
    if (cells_.empty()) return InvalidModel(fmt::format("{}: there is no grid", source.name));
    if (std::ranges::count(cells_, std::optional<double>()) == 0) {
      return InvalidModel(
          fmt::format("{}: the grid has no open cell; write '.' for one and '#' for a wall, since "
                      "any number is an exit",
                      source.name));
    }
    for (size_t place = 0; place < model_.grid.cells.size(); ++place) {
      if (context_.ShouldStop(100)) break;
      if (model_.grid.cells[place] != Grid::kWall) AddState(place);
    }
    for (Branch& start : model_.start)
      start.probability /= static_cast<double>(model_.start.size());
    model_.action_names = {"N", "E", "S", "W", std::string(kEndAction)};
    return std::move(model_);
  }

 private:
  absl::Status ReadSetting(std::string_view line, size_t colon) {
    const std::string_view key = Trimmed(line.substr(0, colon));
    const std::string_view text = Trimmed(line.substr(colon + 1));
    const std::optional<double> value = reading::ParseFraction(text);
    if (!value) return InvalidModel(fmt::format("{} is not a number", Quoted(text)));
    const std::string name(key);
    if (!settings_.insert(key.size() == 1 ? name : absl::AsciiStrToLower(name)).second)
      return InvalidModel(fmt::format("{} is set twice", Quoted(key)));
    if (EqualsIgnoringCase(key, "discount")) {
      model_.discount = *value;
    } else if (EqualsIgnoringCase(key, "step")) {
      step_ = *value;
    } else if (EqualsIgnoringCase(key, "noise")) {
      noise_ = *value;
      if (noise_ < 0 || noise_ > 1) return InvalidModel("the noise is from 0 to 1");
    } else if (key.size() == 1 && absl::ascii_isalpha(key[0]) && !EqualsIgnoringCase(key, "S")) {
      exits_[key[0]] = *value;
    } else {
      return InvalidModel(fmt::format(
          "unknown setting {}; a grid has discount, step, noise, and letters for exits, and "
          "Cassandra's format needs 'states:' and 'actions:'",
          Quoted(key)));
    }
    return absl::OkStatus();
  }

  absl::Status ReadCell(std::string_view word) {
    constexpr size_t kBytesForACell = 600;
    if (!context_.FitsInMemory(model_.grid.cells.size() * kBytesForACell) ||
        cells_.size() * kMoves * 3 > kMaxBranches) {
      return InvalidModel("the grid is too large");
    }
    const auto state = static_cast<int32_t>(cells_.size());
    model_.grid.cells.push_back(word == "#" ? Grid::kWall : state);
    if (word == "#") return absl::OkStatus();
    if (EqualsIgnoringCase(word, "S")) model_.start.push_back({static_cast<uint32_t>(state), 1});
    std::optional<double>& exit = cells_.emplace_back();
    if (word == "." || word == "_" || EqualsIgnoringCase(word, "S")) return absl::OkStatus();
    exit =
        word.size() == 1 && exits_.contains(word[0]) ? exits_[word[0]] : reading::ParseReal(word);
    if (exit) return absl::OkStatus();
    return InvalidModel(fmt::format(
        "{} is no cell; a cell is '.', '#', 'S', an exit's reward, or a letter that a line such as "
        "'G: 10' gives one",
        Quoted(word)));
  }

  absl::Status ReadRow(std::string_view line) {
    Grid& grid = model_.grid;
    const size_t before = grid.cells.size();
    const bool has_blanks = line.find_first_of(" \t") != std::string_view::npos;
    // Without blanks each character is a cell, so "+1" must not pass for two exits.
    const bool is_packed =
        !has_blanks && line.find_first_of("0123456789") == std::string_view::npos;
    while (!line.empty()) {
      const std::string_view word = line.substr(0, is_packed ? 1 : line.find_first_of(" \t"));
      LYCEUM_RETURN_IF_ERROR(ReadCell(word));
      line = Trimmed(line.substr(word.size()));
    }
    const size_t length = grid.cells.size() - before;
    if (before == 0) grid.columns = length;
    if (length == grid.columns) return absl::OkStatus();
    return InvalidModel(
        fmt::format("the row has {}, but the first has {}", Counted(length, "cell"), grid.columns));
  }

  void AddState(size_t place) {
    const Grid& grid = model_.grid;
    const size_t column = place % grid.columns;
    const size_t row = grid.cells.size() / grid.columns - place / grid.columns;
    model_.state_names.push_back(fmt::format("{},{}", column + 1, row));
    const auto or_stay = [&](bool is_inside, size_t next) -> uint32_t {
      return grid.cells[is_inside && grid.cells[next] != Grid::kWall ? next : place];
    };
    const std::array<uint32_t, kMoves> next = {or_stay(place >= grid.columns, place - grid.columns),
                                               or_stay(column + 1 < grid.columns, place + 1),
                                               or_stay(row > 1, place + grid.columns),
                                               or_stay(column > 0, place - 1)};
    const std::optional<double> exit = cells_[grid.cells[place]];
    if (exit) model_.AddChoice(kMoves, *exit, {});
    for (uint32_t move = 0; move < kMoves && !exit; ++move) {
      std::array<Branch, 3> branches = {{{next[move], 1 - noise_},
                                         {next[(move + 1) % kMoves], noise_ / 2},
                                         {next[(move + 3) % kMoves], noise_ / 2}}};
      model_.AddChoice(move, step_, branches);
    }
    model_.EndState();
  }

  Context& context_;
  std::set<std::string> settings_;
  double step_ = -0.04;
  double noise_ = 0.2;
  std::map<char, double> exits_ = {{'+', 1}, {'-', -1}};
  std::vector<std::optional<double>> cells_;  // For each state, its reward if it is an exit.
  Model model_;
};

}  // namespace

absl::StatusOr<Model> ReadGrid(const SourceText& source, Context& context) {
  return GridReader(context).Read(source);
}

}  // namespace lyceum::mdp
