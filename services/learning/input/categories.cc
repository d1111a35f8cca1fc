#include "services/learning/input/categories.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "absl/container/flat_hash_set.h"
#include "services/core/csv.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/learning/input/cells.h"

namespace lyceum::learning {
namespace {

constexpr size_t kRarerAsASlip = 20;

// Tables that had a gap in a column of whole numbers often come with "1.0" for "1".
std::string LooseKey(std::string_view cell) {
  cell = WithoutFormulaGuard(cell);
  const size_t mark = cell.find_first_not_of("-0123456789");
  const bool is_whole = mark > 0 && mark + 1 < cell.size() && mark != std::string_view::npos &&
                        (cell.substr(mark) == ".0" || cell.substr(mark) == ",0");
  return Folded(is_whole ? cell.substr(0, mark) : cell);
}

std::string IdentityOf(std::string_view cell) {
  std::string key = LooseKey(cell);
  const bool is_short_code = cell.size() <= 2 && key != "no";
  return is_short_code ? std::string(cell) : key;
}

// As in the vowels "hId" and "hid", or the genotype "AaBb".
bool HasInnerCapital(std::string_view cell) {
  return std::ranges::adjacent_find(cell, [](char before, char after) {
           return absl::ascii_islower(before) && absl::ascii_isupper(after);
         }) != cell.end();
}

// Among a few, such as Y, y, N and n, they may be slips.
void NoteTwins(Table& table, size_t column, const std::vector<std::string>& categories) {
  constexpr size_t kFew = 10;
  for (size_t i = 0; i < categories.size() && categories.size() <= kFew; ++i) {
    const auto twin = std::ranges::find(categories, Folded(categories[i]), Folded);
    if (*twin == categories[i]) continue;
    table.notes.push_back(fmt::format("in '{}', '{}' and '{}' count as different",
                                      table.columns[column].name, *twin, categories[i]));
    return;
  }
}

struct Spelling {
  std::string_view text;
  size_t count = 0;
};

// The commonest first.
absl::StatusOr<std::vector<Spelling>> SpellingsIn(const Table& table, size_t column) {
  const CellColumn& cells = table.columns[column];
  absl::flat_hash_map<absl::string_view, size_t> counts;
  for (size_t row = 0; row < cells.size(); ++row) {
    const std::string_view cell = cells[row];
    if (++counts[{cell.data(), cell.size()}] > 1) continue;
    if (cell.size() > kMaxTokenBytes)
      return table.CellError(column, row, "is too long for a class or a category");
  }
  std::vector<Spelling> spellings;
  for (const auto& [text, count] : counts) {
    const std::string_view cell(text.data(), text.size());
    if (!IsMissing(cell)) spellings.push_back({cell, count});
  }
  std::ranges::sort(spellings, [](const Spelling& a, const Spelling& b) {
    return std::tie(b.count, a.text) < std::tie(a.count, b.text);
  });
  return spellings;
}

}  // namespace

CategoryIndex::CategoryIndex(const std::vector<std::string>& categories) {
  for (int32_t i = 0; i < std::ssize(categories); ++i) {
    exact_.emplace(categories[i], i);
    const auto [entry, is_new] = folded_.emplace(LooseKey(categories[i]), i);
    if (!is_new) entry->second = kUnknown;
  }
}

int32_t CategoryIndex::Find(std::string_view cell) const {
  const auto exact = exact_.find(absl::string_view(cell.data(), cell.size()));
  if (exact != exact_.end()) return exact->second;
  if (IsMissing(cell)) return kMissing;
  const auto folded = folded_.find(LooseKey(cell));
  return folded == folded_.end() ? kUnknown : folded->second;
}

absl::Status AddCategories(Table& table, size_t column, std::vector<std::string>& categories) {
  const std::vector<std::string>& declared = table.columns[column].declared_categories;
  if (categories.empty() && !declared.empty()) {
    absl::flat_hash_set<std::string> known;
    for (const std::string& value : declared) {
      if (known.insert(Printable(value)).second) categories.push_back(Printable(value));
    }
    return absl::OkStatus();
  }
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<Spelling> spellings, SpellingsIn(table, column));
  const size_t old_count = categories.size();
  absl::flat_hash_set<std::string> old;
  for (const std::string& category : categories) old.insert(IdentityOf(category));
  absl::flat_hash_set<std::string> cased_on_purpose;
  for (const Spelling& spelling : spellings) {
    if (HasInnerCapital(spelling.text)) cased_on_purpose.insert(IdentityOf(spelling.text));
  }
  absl::flat_hash_map<std::string, Spelling> commonest;
  bool has_note = false;
  for (const Spelling& spelling : spellings) {
    const std::string identity = IdentityOf(spelling.text);
    if (old.contains(identity)) continue;
    const auto [entry, is_first] = commonest.emplace(identity, spelling);
    const bool is_usual = kRarerAsASlip * spelling.count >= entry->second.count;
    if (is_first || (is_usual && cased_on_purpose.contains(identity))) {
      categories.push_back(Printable(spelling.text));
    } else if (!std::exchange(has_note, true)) {
      table.notes.push_back(fmt::format(
          "in '{}', spellings such as '{}' and '{}' count as one", table.columns[column].name,
          Abbreviate(entry->second.text, 40), Abbreviate(spelling.text, 40)));
    }
  }
  if (old_count == 0) NoteTwins(table, column, categories);
  std::ranges::stable_sort(std::span(categories).subspan(old_count), IsNaturallyBefore);
  return absl::OkStatus();
}

bool IsNaturallyBefore(std::string_view a, std::string_view b) {
  const auto lower = [](std::string_view text) { return absl::AsciiStrToLower(std::string(text)); };
  const int order = strverscmp(lower(a).c_str(), lower(b).c_str());
  return order != 0 ? order < 0 : a < b;
}

}  // namespace lyceum::learning
