#include "clients/cli/batch/task_list.h"

#include <fmt/core.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "services/core/text.h"

namespace lyceum::cli::batch {
namespace {

std::vector<std::string> CellsOf(const std::string& line, char separator) {
  std::vector<std::string> cells(1);
  bool is_quoted = false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"') {
      is_quoted = !is_quoted;
      if (is_quoted && i > 0 && line[i - 1] == '"') cells.back() += '"';
    } else if (line[i] == separator && !is_quoted) {
      cells.emplace_back();
    } else {
      cells.back() += line[i];
    }
  }
  for (std::string& cell : cells) absl::StripAsciiWhitespace(&cell);
  return cells;
}

// Empty if there is no such file.
fs::path Locate(const std::string& cell, const fs::path& folder) {
  std::error_code ignored;
  for (const std::string& spelling : {cell, absl::StrReplaceAll(cell, {{"\\", "/"}})}) {
    for (const fs::path& path : {folder / spelling, fs::absolute(spelling, ignored)}) {
      if (!fs::is_regular_file(path, ignored)) continue;
      // After a link, ".." is not the folder that the spelling suggests.
      const fs::path plain = path.lexically_normal();
      return fs::equivalent(plain, path, ignored) ? plain : fs::weakly_canonical(path, ignored);
    }
  }
  return {};
}

// Under the separator that finds the most files.
std::vector<fs::path> FilesOn(const std::string& line, const fs::path& folder, PddlFiles& files) {
  std::vector<fs::path> best;
  size_t best_found = 0;
  for (const char separator : {'\t', ';', ',', '|', ' '}) {
    std::vector<fs::path> paths;
    size_t found = 0;
    for (const std::string& cell : CellsOf(line, separator)) {
      const fs::path path = Locate(cell, folder);
      if (path.empty()) {
        if (HasPddlExtension(cell)) paths.push_back((folder / cell).lexically_normal());
      } else if (HasPddlExtension(path) || files.HeadingOf(path).kind != Heading::Kind::kUnknown) {
        paths.push_back(path);
        ++found;
      }
    }
    if (std::pair(found, paths.size()) <= std::pair(best_found, best.size())) continue;
    best = std::move(paths);
    best_found = found;
  }
  return best;
}

}  // namespace

Listing ParseTaskList(const std::string& text, const fs::path& folder, PddlFiles& files) {
  const std::string plain = absl::StrReplaceAll(
      text, {{"\xEF\xBB\xBF", ""}, {"\xC2\xA0", " "}, {"\r\n", "\n"}, {"\r", "\n"}});
  Listing listing;
  size_t number = 0;
  for (const absl::string_view untrimmed : absl::StrSplit(plain, '\n')) {
    ++number;
    const std::string line(absl::StripAsciiWhitespace(untrimmed));
    if (line.starts_with('#') || line.find_first_not_of("\t;,|\" ") == std::string::npos) continue;
    const std::vector<fs::path> paths = FilesOn(line, folder, files);
    if (paths.size() == 2) {
      const bool is_swapped = files.IsDomain(paths[1]) && !files.IsDomain(paths[0]);
      listing.rows.push_back({paths[is_swapped ? 0 : 1], paths[is_swapped ? 1 : 0]});
    } else if (paths.size() == 1 && !files.IsDomain(paths[0])) {
      listing.rows.push_back({.problem = paths[0]});
    } else if (!paths.empty() || !listing.rows.empty()) {  // Titles and the header come first.
      listing.remarks.push_back(fmt::format(
          "skipped line {}, which names {}: {}", number,
          paths.size() > 2 ? "more than two PDDL files" : "no problem file", Abbreviate(line, 80)));
    }
  }
  return listing;
}

}  // namespace lyceum::cli::batch
