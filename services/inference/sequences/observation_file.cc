#include "services/inference/sequences/observation_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "services/core/text.h"
#include "services/inference/reading/lines.h"
#include "services/inference/reading/numbers.h"
#include "services/inference/sequences/doubts.h"
#include "services/inference/sequences/fields.h"
#include "services/inference/sequences/pasted_lists.h"
#include "services/learning/input/cells.h"
#include "services/learning/input/totals.h"

namespace lyceum::sequences {
namespace {

using Split = Layout::Split;

constexpr size_t kMaxHeadingLines = 5;

absl::Status Unreadable(const std::string& place, const std::string& message) {
  return BadInput("INVALID_OBSERVATIONS", fmt::format("{}: {}", place, message));
}

bool HasBlank(const std::string& name) { return name.find(' ') != std::string::npos; }

class ObservationReader {
 public:
  ObservationReader(const SourceText& source, Alphabet alphabet, const Layout& layout,
                    Context& context)
      : source_(source),
        alphabet_(std::move(alphabet)),
        layout_(layout),
        context_(context),
        is_open_(!alphabet_.is_numeric && alphabet_.symbols.size() == 0),
        lines_(source),
        splitter_(source.bytes,
                  {alphabet_.is_numeric, std::ranges::any_of(alphabet_.symbols.all(), HasBlank)}) {}

  absl::StatusOr<ObservationFile> Read() && {
    LYCEUM_RETURN_IF_ERROR(ReadHeading());
    if (is_open_ && splitter_.splits_at_blanks() && IsOneColumn()) splitter_.KeepBlanks();
    while (Advance()) {
      if (absl::Status status = ReadRow(); !status.ok())
        return Unreadable(lines_.Place(), MessageOf(status));
    }
    if (context_.stopped()) return ObservationFile();
    if (rows_.empty()) return Unreadable(source_.name, "there are no observations");
    LYCEUM_RETURN_IF_ERROR(CheckDoubts());
    LYCEUM_RETURN_IF_ERROR(CheckForRuns());
    LYCEUM_RETURN_IF_ERROR(CheckForHiddenHeader());
    LYCEUM_RETURN_IF_ERROR(SettleDimensions());
    const absl::Status cut =
        rows_.CutIntoSequences(layout_, has_heading_, file_.observations, file_.notes);
    if (!cut.ok()) return Unreadable(source_.name, MessageOf(cut));
    file_.symbols = std::move(alphabet_.symbols);
    return std::move(file_);
  }

 private:
  size_t values() const {
    return file_.observations.symbols.size() + file_.observations.numbers.size();
  }

  // To the next line that has fields.
  bool Advance() {
    follows_blank_ = false;
    while (lines_.Next()) {
      const size_t bytes =
          16 * (values() + rows_.size() + lines_.line().size()) + 200 * alphabet_.symbols.size();
      if (context_.ShouldStop(10 + lines_.line().size()) || !context_.FitsInMemory(bytes)) break;
      splitter_.Split(lines_.line(), fields_);
      if (columns_.empty()) DropArrows(fields_);
      follows_blank_ |= fields_.empty();
      if (!fields_.empty() && !IsComment()) return true;
    }
    return false;
  }

  // A spreadsheet's "#N/A" is none.
  bool IsComment() const {
    const std::string_view line = Trimmed(lines_.line());
    return (line == "#" || line.starts_with("# ") || line.starts_with("##")) &&
           !IsKnown(fields_[0]);
  }

  bool IsNumber(std::string_view field) const {
    return reading::ParseReal(field, splitter_.decimal_mark()).has_value();
  }

  bool IsKnown(std::string_view field) const {
    return !is_open_ && alphabet_.Has(field, splitter_.decimal_mark());
  }

  // Sets `columns_`, if they are all numbers or names in `fields_`.
  bool FindColumns() {
    columns_.clear();
    for (const std::string& name : layout_.columns) {
      const auto found = std::ranges::find_if(
          fields_, [&](auto field) { return EqualsIgnoringCase(field, name); });
      const double number = reading::ParseReal(name).value_or(0);
      if (number >= 1 && number < 1e9) {
        columns_.push_back(static_cast<size_t>(number) - 1);
      } else if (found != fields_.end()) {
        columns_.push_back(found - fields_.begin());
      }
    }
    return columns_.size() == layout_.columns.size();
  }

  absl::Status ReadHeading() {
    const reading::Lines top = lines_;
    if (!FindColumns()) {
      for (size_t i = 0; i < kMaxHeadingLines && Advance(); ++i) {
        has_heading_ = FindColumns();
        if (!has_heading_) continue;
        most_fields_ = fields_.size();
        return absl::OkStatus();
      }
      return Unreadable(source_.name,
                        "no line at the top names all the columns that were asked for");
    }
    if (layout_.has_header.has_value()) {
      has_heading_ = *layout_.has_header && Advance();
    } else if (!is_open_) {
      reading::Lines data = top;
      for (size_t i = 0; i <= kMaxHeadingLines && Advance(); ++i) {
        // A title may mention a number, but a line of data starts with one or has a symbol.
        if (alphabet_.Resembles(fields_[0], splitter_.decimal_mark()) ||
            std::ranges::any_of(fields_, [&](auto field) {
              return IsKnown(field) && (!IsNumber(field) || !HasBlank(std::string(lines_.line())));
            })) {
          lines_ = data;
          return absl::OkStatus();
        }
        file_.notes.push_back(
            fmt::format("{}: took {} for a heading", lines_.Place(), Quoted(lines_.line())));
        has_heading_ = true;
        data = lines_;
      }
      lines_ = top;  // Reading its first line will say what is wrong.
    }
    return absl::OkStatus();
  }

  // A line of one word shows that the blanks of the others are within names.
  bool IsOneColumn() {
    if (columns_.size() != 1 || columns_[0] != 0) return false;
    if (most_fields_ != SIZE_MAX) return most_fields_ == 1;
    const reading::Lines top = lines_;
    bool found = false;
    while (!found && Advance()) found = fields_.size() == 1;
    lines_ = top;
    return found;
  }

  // Without a model, only quotes make these a symbol.
  absl::Status CheckNewSymbol(std::string_view field) const {
    const bool is_missing = learning::IsMissing(field);
    if (WasQuoted(field, lines_.line()) || (!is_missing && !IsPieceOfList(field)))
      return absl::OkStatus();
    return absl::InvalidArgumentError(fmt::format(
        "{} {}; if it is a name, put it in double quotes", Quoted(field),
        is_missing ? "marks a missing value" : "looks like a piece of a list, not one value"));
  }

  absl::Status AddValue(std::string_view field) {
    Observations& seen = file_.observations;
    if (field.empty()) return absl::InvalidArgumentError("a value is missing");
    if (alphabet_.is_numeric) {
      const std::optional<double> number = reading::ParseReal(field, splitter_.decimal_mark());
      if (!number) return absl::InvalidArgumentError(Quoted(field) + " is not a number up to 1e50");
      seen.numbers.push_back(*number);
      if (splitter_.mark_may_group()) grouping_.See(field, splitter_.decimal_mark());
    } else if (const std::optional<uint32_t> symbol = alphabet_.symbols.FindExactly(field)) {
      seen.symbols.push_back(*symbol);
    } else if (is_open_) {
      LYCEUM_RETURN_IF_ERROR(CheckNewSymbol(field));
      if (!has_twins_ && alphabet_.symbols.Find(field)) {
        has_twins_ = true;
        file_.notes.push_back(
            fmt::format("{}: {} differs from another symbol only in letter case, and is kept apart",
                        lines_.Place(), Quoted(field)));
      }
      seen.symbols.push_back(alphabet_.symbols.size());
      return alphabet_.symbols.Add(field);
    } else if (field.size() > 1 && alphabet_.IsRunOfSymbols(field)) {
      for (size_t i = 0; i < field.size(); ++i)
        LYCEUM_RETURN_IF_ERROR(AddValue(field.substr(i, 1)));
    } else if (const std::optional<uint32_t> code = alphabet_.FindNumber(field)) {
      seen.symbols.push_back(*code);
    } else {
      LYCEUM_ASSIGN_OR_RETURN(seen.symbols.emplace_back(),
                              alphabet_.symbols.Require("symbol", field));
    }
    return absl::OkStatus();
  }

  absl::Status ReadRow() {
    if (fields_.size() > most_fields_)
      return absl::InvalidArgumentError("the row has more fields than the header");
    if (!columns_.empty() && std::ranges::min(columns_) > 0 &&
        learning::IsLabelOfTotals(fields_[0])) {
      if (!std::exchange(has_totals_, true))
        file_.notes.push_back(fmt::format("{}: left out rows of totals", lines_.Place()));
      return absl::OkStatus();
    }
    const bool may_cut_names = is_open_ && splitter_.splits_at_blanks();
    if (rows_.empty()) first_width_ = fields_.size();
    if (may_cut_names && !columns_.empty() && fields_.size() != first_width_) {
      return absl::InvalidArgumentError(
          "the rows differ in their number of words; put names with blanks in double quotes");
    }
    const size_t before = values();
    for (const size_t column : columns_)
      LYCEUM_RETURN_IF_ERROR(AddValue(column < fields_.size() ? fields_[column] : ""));
    for (size_t i = 0; columns_.empty() && i < fields_.size(); ++i) {
      absl::Status status = AddValue(fields_[i]);
      if (status.ok()) continue;
      if (!has_heading_ || fields_.size() == 1) return status;
      return absl::InvalidArgumentError(MessageOf(status) + " (--column picks from a table)");
    }
    const size_t length = values() - before;
    if (alphabet_.dimensions > 1 && length != alphabet_.dimensions) {
      return absl::InvalidArgumentError(fmt::format("found {}, but the model has {} a step",
                                                    Counted(length, "number"),
                                                    alphabet_.dimensions));
    }
    if (may_cut_names && columns_.empty() && layout_.split != Split::kLines)
      phrases_.See(lines_.line(), std::span(file_.observations.symbols).last(length),
                   alphabet_.symbols);
    rows_.Add(length, follows_blank_);
    return absl::OkStatus();
  }

  absl::Status CheckDoubts() const {
    if (!grouping_.example().empty()) {
      return Unreadable(
          source_.name,
          fmt::format(
              "{} may have a decimal mark or one for thousands; write it like 1234 or 1.2340",
              Quoted(grouping_.example())));
    }
    if (phrases_.example().empty() || rows_.size() == 1) return absl::OkStatus();
    return Unreadable(
        source_.name,
        fmt::format("{} may be one name or several; for one, {}, and for a sequence "
                    "a line, say --split lines",
                    Quoted(phrases_.example()),
                    rows_.shortest() == 1 ? "say --column 1" : "put it in double quotes"));
  }

  // Without a model, "HTTH" is one symbol, which is not what its writer meant.
  absl::Status CheckForRuns() const {
    if (!is_open_ || rows_.longest() > 1 || alphabet_.symbols.size() < values())
      return absl::OkStatus();
    const std::string& first = alphabet_.symbols[0];
    if (first.size() < 8 || first.find('.') != std::string::npos) return absl::OkStatus();
    return Unreadable(source_.name,
                      "no symbol comes twice; if each character is one, put blanks between them");
  }

  // With no model to tell symbols from headings, the only sign is that a heading never recurs.
  absl::Status CheckForHiddenHeader() const {
    if (!is_open_ || has_heading_ || layout_.has_header.has_value() || rows_.size() < 3 ||
        IsNumber(alphabet_.symbols[0])) {
      return absl::OkStatus();
    }
    const std::span<const uint32_t> symbols = file_.observations.symbols;
    if (std::ranges::min(symbols.subspan(rows_.first_length())) <=
        std::ranges::max(symbols.first(rows_.first_length()))) {
      return absl::OkStatus();
    }
    return Unreadable(source_.name,
                      fmt::format("{} on the first line never comes again, so that line may be a "
                                  "header; say --header yes or --header no",
                                  Quoted(alphabet_.symbols[0])));
  }

  absl::Status SettleDimensions() {
    if (!alphabet_.is_numeric) return absl::OkStatus();
    const bool is_table = rows_.size() > 1 && layout_.split == Split::kAutomatic;
    if (splitter_.commas_may_be_decimal() && rows_.longest() == 2 && alphabet_.dimensions != 2 &&
        is_table && columns_.empty()) {
      return Unreadable(source_.name,
                        "the commas may be decimal marks or separators; write decimal points, or "
                        "say --column 1 --column 2 or --split lines");
    }
    file_.observations.dimensions = alphabet_.dimensions > 0
                                        ? alphabet_.dimensions
                                        : rows_.GuessDimensions(layout_, file_.notes);
    return absl::OkStatus();
  }

  const SourceText& source_;
  Alphabet alphabet_;
  const Layout& layout_;
  Context& context_;
  bool is_open_;  // Any text is a symbol.
  reading::Lines lines_;
  FieldSplitter splitter_;
  std::vector<std::string_view> fields_;
  bool follows_blank_ = false;
  bool has_heading_ = false;
  bool has_twins_ = false;
  bool has_totals_ = false;
  GroupingDoubt grouping_;
  PhraseDoubt phrases_;
  size_t first_width_ = 0;
  std::vector<size_t> columns_;
  size_t most_fields_ = SIZE_MAX;
  Rows rows_;
  ObservationFile file_;
};

}  // namespace

absl::StatusOr<ObservationFile> ReadObservations(const SourceText& source, Alphabet alphabet,
                                                 const Layout& layout, Context& context) {
  const bool names_have_brackets =
      std::ranges::any_of(alphabet.symbols.all(), [](auto& name) { return name.starts_with('['); });
  if (auto lines = names_have_brackets ? std::nullopt : ListsAsLines(source.bytes)) {
    Layout of_lists = layout;
    of_lists.has_header = layout.has_header.value_or(false);
    return ObservationReader({source.name, *std::move(lines)}, std::move(alphabet), of_lists,
                             context)
        .Read();
  }
  return ObservationReader(source, std::move(alphabet), layout, context).Read();
}

}  // namespace lyceum::sequences
