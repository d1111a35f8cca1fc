// The interchange format, as bnlearn writes it (commas, a bar) and as JavaBayes does (quotes).
#include <fmt/core.h>

#include <algorithm>

#include "services/core/text.h"
#include "services/inference/formats/builder.h"
#include "services/inference/formats/formats.h"

namespace lyceum::inference {
namespace {

class BifReader {
 public:
  // What one pass over the file takes in. The second pass is needed only by a file that has a
  // table before the declaration of one of its variables.
  enum class Pass : uint8_t { kAll, kDeclarations, kTables };

  BifReader(const SourceText& source, DiagramBuilder& builder)
      : source_(source),
        tokens_(source, {.punctuation = "{}(),;|", .has_c_comments = true}),
        builder_(builder) {}

  absl::Status Read(Pass pass) {
    while (!tokens_.AtEnd()) {
      if (tokens_.TakeKeyword("probability")) {
        LYCEUM_RETURN_IF_ERROR(pass == Pass::kDeclarations ? SkipBlock() : ReadTable());
      } else if (tokens_.TakeKeyword("variable")) {
        LYCEUM_RETURN_IF_ERROR(pass == Pass::kTables ? SkipBlock() : ReadVariable());
      } else if (tokens_.TakeKeyword("network")) {
        ReadNames(1);
        if (!names_.empty()) builder_.SetName(names_.front().text);
        LYCEUM_RETURN_IF_ERROR(SkipBlock());
      } else if (!tokens_.Take(';')) {
        return tokens_.Expected("'variable' or 'probability'");
      }
    }
    return absl::OkStatus();
  }

  bool failed_in_heading() const { return is_in_heading_; }

 private:
  absl::Status SkipBlock() {
    LYCEUM_RETURN_IF_ERROR(tokens_.SkipPast('{'));
    for (size_t depth = 1; depth > 0;) {
      if (tokens_.Take('{')) {
        ++depth;
      } else if (tokens_.Take('}')) {
        --depth;
      } else if (!tokens_.TakeWord() && !TakeAnyOf("(),;|")) {
        return tokens_.Expected("'}'");
      }
    }
    return absl::OkStatus();
  }

  bool TakeAnyOf(std::string_view symbols) {
    return std::ranges::any_of(symbols, [&](char symbol) { return tokens_.Take(symbol); });
  }

  // Names with or without commas. Where only that gives the expected count, all the words between
  // two commas are one name.
  void ReadNames(size_t expected) {
    names_.clear();
    phrases_.clear();
    bool starts_phrase = true;
    while (const std::optional<Word> word = tokens_.TakeWord()) {
      names_.push_back(*word);
      if (starts_phrase || IsQuoted(*word) || IsQuoted(phrases_.back())) {
        phrases_.push_back(*word);
      } else {
        phrases_.back().text = {phrases_.back().text.begin(), word->text.end()};
      }
      starts_phrase = tokens_.Take(',');
      if (names_.size() > 2 * kMaxStates) break;
    }
    if (phrases_.size() == expected) names_.swap(phrases_);
  }

  bool IsQuoted(Word word) const { return source_.bytes[word.at.offset] == '"'; }

  absl::Status ReadStates() {
    if (tokens_.TakeKeyword("continuous")) {
      return Unsupported(tokens_.position(), "continuous variables");
    }
    if (!tokens_.TakeKeyword("discrete")) return tokens_.Expected("'discrete'");
    const Position at = tokens_.position();
    double count = -1;
    if (tokens_.Take('[')) {
      if (!tokens_.TakeNumber(count)) return tokens_.Expected("the number of states");
      LYCEUM_RETURN_IF_ERROR(tokens_.Expect(']'));
    }
    tokens_.Take('=');
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect('{'));
    ReadNames(count >= 0 && count < kMaxTableCells ? static_cast<size_t>(count) : 0);
    if (!tokens_.Take('}')) return tokens_.Expected("a state or '}'", "put an odd name in quotes");
    if (count != -1 && count != static_cast<double>(names_.size())) {
      return Mistake(
          at, fmt::format("{} states are announced, but the list has {}", count, names_.size()));
    }
    tokens_.Take(';');
    return absl::OkStatus();
  }

  absl::Status ReadVariable() {
    LYCEUM_ASSIGN_OR_RETURN(const Word name, tokens_.ExpectWord("the variable's name"));
    if (!tokens_.Take('{')) return tokens_.Expected("'{'", "put a name with blanks in quotes");
    names_.clear();
    while (!tokens_.Take('}')) {
      if (tokens_.TakeKeyword("type")) {
        LYCEUM_RETURN_IF_ERROR(ReadStates());
      } else if (tokens_.TakeKeyword("property")) {
        LYCEUM_RETURN_IF_ERROR(tokens_.SkipPast(';'));
      } else {
        return tokens_.Expected("'type', 'property' or '}'");
      }
    }
    return builder_.Declare(name, NodeKind::kChance, names_);
  }

  absl::Status ReadTable() {
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect('('));
    LYCEUM_ASSIGN_OR_RETURN(const Word child, tokens_.ExpectWord("a variable"));
    TakeAnyOf("|,");
    ReadNames(0);
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect(')'));
    is_in_heading_ = true;
    LYCEUM_ASSIGN_OR_RETURN(TableDraft draft, builder_.StartTable(child, names_));
    is_in_heading_ = false;
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect('{'));
    draft.table.values.resize(draft.cells);
    draft.row_positions.resize(draft.cells / draft.row_size());
    default_at_ = {};
    while (!tokens_.Take('}')) LYCEUM_RETURN_IF_ERROR(ReadEntry(draft));
    for (size_t row = 0; row < draft.row_positions.size(); ++row) {
      if (draft.row_positions[row].source != nullptr) continue;
      if (default_at_.source == nullptr) {
        return Mistake(draft.at, builder_.NameRow(draft, row) + " is missing",
                       "add it, or a 'default' row");
      }
      LYCEUM_RETURN_IF_ERROR(SetRow(draft, row, default_row_, default_at_));
    }
    return builder_.FinishTable(std::move(draft));
  }

  absl::Status ReadEntry(TableDraft& draft) {
    const Position at = tokens_.position();
    if (tokens_.Take('(')) return ReadRow(draft, at);
    if (tokens_.TakeKeyword("table")) return ReadWholeTable(draft, at);
    if (tokens_.TakeKeyword("default")) {
      default_at_ = at;
      return ReadNumbers(draft, default_row_);
    }
    if (!tokens_.TakeKeyword("property")) return tokens_.Expected("a row, 'table' or '}'");
    if (tokens_.TakeKeyword("function") && tokens_.TakeKeyword("max")) {
      return Unsupported(at, "noisy-max tables; write out every row instead");
    }
    return tokens_.SkipPast(';');
  }

  absl::Status ReadNumbers(const TableDraft& draft, std::vector<double>& numbers) {
    numbers.clear();
    tokens_.TakeNumbers(",", draft.cells, numbers);
    return tokens_.Take(';') ? absl::OkStatus() : tokens_.Expected("a probability or ';'");
  }

  absl::Status ReadRow(TableDraft& draft, Position at) {
    const size_t parents = draft.table.variables.size() - 1;
    ReadNames(parents);
    LYCEUM_RETURN_IF_ERROR(tokens_.Expect(')'));
    if (names_.size() != parents) {
      return Mistake(at, fmt::format("this row names {}, but the table has {}",
                                     Counted(names_.size(), "state"), Counted(parents, "parent")));
    }
    size_t row = 0;
    for (size_t i = 0; i < parents; ++i) {
      LYCEUM_ASSIGN_OR_RETURN(const uint32_t state,
                              builder_.FindState(draft.table.variables[i], names_[i]));
      row = row * draft.table.sizes[i] + state;
    }
    LYCEUM_RETURN_IF_ERROR(ReadNumbers(draft, numbers_));
    return SetRow(draft, row, numbers_, at);
  }

  // Here the child varies slowest.
  absl::Status ReadWholeTable(TableDraft& draft, Position at) {
    LYCEUM_RETURN_IF_ERROR(ReadNumbers(draft, numbers_));
    if (numbers_.size() != draft.cells) {
      draft.table.values = numbers_;
      draft.at = at;
      return builder_.FinishTable(draft);  // Which explains the count.
    }
    const size_t rows = draft.row_positions.size();
    std::vector<double> values(draft.row_size());
    for (size_t row = 0; row < rows; ++row) {
      for (size_t i = 0; i < values.size(); ++i) values[i] = numbers_[i * rows + row];
      LYCEUM_RETURN_IF_ERROR(SetRow(draft, row, values, at));
    }
    return absl::OkStatus();
  }

  absl::Status SetRow(TableDraft& draft, size_t row, std::span<const double> values, Position at) {
    if (values.size() != draft.row_size()) {
      return Mistake(
          at,
          fmt::format("{} has {}", builder_.NameRow(draft, row), Counted(values.size(), "number")),
          fmt::format("it needs {}, one for each state", draft.row_size()));
    }
    if (std::exchange(draft.row_positions[row], at).source != nullptr) {
      return Mistake(at, builder_.NameRow(draft, row) + " is given twice");
    }
    std::ranges::copy(values, &draft.table.values[row * values.size()]);
    return absl::OkStatus();
  }

  const SourceText& source_;
  Tokens tokens_;
  DiagramBuilder& builder_;
  std::vector<Word> names_;
  std::vector<Word> phrases_;
  std::vector<double> numbers_;
  std::vector<double> default_row_;
  Position default_at_;
  bool is_in_heading_ = false;
};

absl::StatusOr<Diagram> ReadInTwoPasses(const SourceText& source, Context& context) {
  DiagramBuilder builder(source, context);
  LYCEUM_RETURN_IF_ERROR(BifReader(source, builder).Read(BifReader::Pass::kDeclarations));
  LYCEUM_RETURN_IF_ERROR(BifReader(source, builder).Read(BifReader::Pass::kTables));
  return std::move(builder).Finish();
}

}  // namespace

absl::StatusOr<Diagram> ReadBif(const SourceText& source, Context& context) {
  {
    DiagramBuilder builder(source, context);
    BifReader reader(source, builder);
    absl::Status status = reader.Read(BifReader::Pass::kAll);
    if (status.ok()) return std::move(builder).Finish();
    if (!reader.failed_in_heading()) return status;
  }
  return ReadInTwoPasses(source, context);
}

}  // namespace lyceum::inference
