#include "server/admin/roster.h"

#include <fmt/format.h>

#include <map>
#include <optional>

#include "absl/strings/ascii.h"
#include "server/auth/users.h"
#include "services/core/csv.h"
#include "services/core/scanner.h"
#include "services/core/text.h"
#include "services/learning/input/cells.h"
#include "services/learning/input/records.h"

namespace lyceum::server {
namespace {

using learning::Quoting;
using learning::Record;
using Headings = std::initializer_list<std::string_view>;

constexpr size_t kMostPeople = 10'000;
constexpr uint32_t kMostTitleLines = 30;

// Without blanks and punctuation, so that "E-mail" is "email".
std::string Squeezed(std::string_view heading) {
  std::string letters = learning::Folded(heading);
  std::erase_if(letters, [](char c) { return absl::ascii_ispunct(c) || c == ' '; });
  return letters;
}

// The earliest of `wanted` wins.
std::optional<size_t> FindColumn(Record cells, Headings wanted) {
  for (const std::string_view heading : wanted) {
    const auto found = std::ranges::find(cells, heading, Squeezed);
    if (found != cells.end()) return found - cells.begin();
  }
  return std::nullopt;
}

struct Header {
  char separator = ',';
  uint32_t line = 0;
  std::vector<std::string> cells;
  std::optional<size_t> user, whole_name, first_name, last_name;

  int Known() const {
    return (user ? 4 : 0) + (whole_name ? 1 : 0) + (first_name ? 1 : 0) + (last_name ? 1 : 0);
  }
};

Header AsHeader(Record cells, const std::string& column) {
  return {.cells = {cells.begin(), cells.end()},
          .user = !column.empty()
                      ? FindColumn(cells, {Squeezed(column)})
                      : FindColumn(cells,
                                   {"username", "user", "login", "loginid", "sisloginid", "netid",
                                    "email", "emailaddress", "studentemail", "mail", "studentid",
                                    "studentnumber", "studentno", "userid", "idnumber", "id"}),
          .whole_name =
              FindColumn(cells, {"fullname", "studentname", "displayname", "name", "student"}),
          .first_name = FindColumn(cells, {"firstname", "first", "givenname", "forename"}),
          .last_name = FindColumn(cells, {"lastname", "last", "surname", "familyname"})};
}

// The row with the most known headings, under any separator.
Header FindHeader(std::string_view text, const std::string& column) {
  Header best;
  for (const char separator : {',', ';', '\t', '|'}) {
    learning::ForEachRecord(text, separator, Quoting::kLenient, [&](Record cells, uint32_t line) {
      Header header = AsHeader(cells, column);
      header.separator = separator;
      header.line = line;
      if (header.Known() > best.Known()) best = std::move(header);
      return line < kMostTitleLines;
    });
  }
  return best;
}

std::string FullName(Record cells, const Header& header) {
  const auto cell = [&](std::optional<size_t> column) {
    return column && *column < cells.size() ? WithoutFormulaGuard(cells[*column]) : "";
  };
  // Beside one part of a name, "Name" is the other.
  const auto first = header.first_name ? header.first_name : header.whole_name;
  const auto last = header.last_name || !header.first_name ? header.last_name : header.whole_name;
  return Abbreviate(Trimmed(fmt::format("{} {}", cell(first), cell(last))), 200);
}

// A spreadsheet shows a long id as 1.23457E+11, and saves it so.
bool HasLostDigits(std::string_view cell) {
  return cell.find("E+") != std::string_view::npos && cell.find('@') == std::string_view::npos;
}

class RosterReader {
 public:
  RosterReader(Header header, size_t user_column)
      : header_(std::move(header)), user_column_(user_column) {
    roster_.notes.push_back(fmt::format("the user names are from the column '{}'",
                                        Abbreviate(header_.cells[user_column_], 60)));
  }

  absl::Status AddRow(Record cells, uint32_t line) {
    if (line <= header_.line || std::ranges::equal(cells, header_.cells)) return absl::OkStatus();
    if (cells.size() > header_.cells.size() &&
        !std::ranges::all_of(cells.subspan(header_.cells.size()), &std::string_view::empty))
      return Mistake(
          "this row has more cells than the header; a cell with the separator needs quotes");
    const std::string_view cell = user_column_ < cells.size() ? cells[user_column_] : "";
    if (learning::IsBlank(cell) || IsFooter(cells)) {
      left_out_.push_back(line);
      return absl::OkStatus();
    }
    if (HasLostDigits(cell))
      return Mistake(
          fmt::format("'{}' has lost digits; format the column as text", Abbreviate(cell, 60)));
    LYCEUM_ASSIGN_OR_RETURN(const std::string name, NewUserName(cell));
    const std::string full_name = FullName(cells, header_);
    const auto [earlier, is_new] = full_names_.emplace(name, learning::Folded(full_name));
    if (earlier->second != learning::Folded(full_name))
      return Mistake(fmt::format("'{}' is also someone else's user name", name));
    if (is_new) roster_.people.push_back({name, full_name});
    if (roster_.people.size() <= kMostPeople) return absl::OkStatus();
    return Mistake(fmt::format("a roster has at most {} people", kMostPeople));
  }

  Roster Finish() && {
    if (!left_out_.empty()) {
      const std::string lines = fmt::format("{}", fmt::join(left_out_, ", "));
      roster_.notes.push_back(fmt::format("left out: {} without a user name, on line {}",
                                          Counted(left_out_.size(), "row"),
                                          Abbreviate(lines, 200)));
    }
    return std::move(roster_);
  }

  static absl::Status Mistake(const std::string& message) {
    return BadInput("INVALID_DATA", message);
  }

 private:
  static bool IsFooter(Record cells) {
    return FindColumn(cells.first(1), {"total", "totals", "grandtotal"}).has_value();
  }

  Header header_;
  size_t user_column_;
  Roster roster_;
  std::map<std::string, std::string> full_names_;  // Folded, by user.
  std::vector<uint32_t> left_out_;
};

}  // namespace

absl::StatusOr<Roster> ReadRoster(const SourceText& source, const std::string& column) {
  const auto mistake = [&](const std::string& message) {
    return Within(source.name, RosterReader::Mistake(message));
  };
  std::string_view text = source.bytes;
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  if (text.find('\0') != std::string_view::npos || !learning::IsUtf8(text))
    return mistake("save the roster as CSV in UTF-8");
  const Header header = FindHeader(text, column);
  if (!header.user) {
    return mistake(column.empty()
                       ? "no column is headed Username, Email or Student ID; add such a "
                         "heading, or name the column with --column"
                       : fmt::format("no column is headed '{}'", Abbreviate(column, 60)));
  }
  // A nickname in quotes within a cell is not strict CSV.
  const auto skip = [](Record, uint32_t) { return true; };
  const bool is_strict =
      learning::ForEachRecord(text, header.separator, Quoting::kStrict, skip) == 0;
  RosterReader reader(header, *header.user);
  absl::Status status;
  const uint32_t misquoted = learning::ForEachRecord(
      text, header.separator, is_strict ? Quoting::kStrict : Quoting::kLenient,
      [&](Record cells, uint32_t line) {
        status = Within(fmt::format("{}:{}", source.name, line), reader.AddRow(cells, line));
        return status.ok();
      });
  LYCEUM_RETURN_IF_ERROR(status);
  if (misquoted != 0) return mistake(fmt::format("a quote on line {} is not closed", misquoted));
  Roster roster = std::move(reader).Finish();
  if (roster.people.empty()) return mistake("there is nobody on the roster");
  return roster;
}

}  // namespace lyceum::server
