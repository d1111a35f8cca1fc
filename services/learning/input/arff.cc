// Weka's Attribute-Relation File Format.
#include <fmt/core.h>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/numbers.h"
#include "absl/time/time.h"
#include "services/core/text.h"
#include "services/learning/input/arff_line.h"
#include "services/learning/input/cells.h"
#include "services/learning/input/formats.h"

namespace lyceum::learning {
namespace {

using Declared = CellColumn::Declared;

class ArffReader {
 public:
  ArffReader(Table& table, Context& context) : table_(table), context_(context) {}

  bool has_reached_data() const { return has_reached_data_; }

  absl::Status Read(std::string_view text, uint32_t number) {
    ArffLine line(text);
    line_number_ = number;
    if (line.AtEnd()) return absl::OkStatus();
    if (has_reached_data_) return ReadRow(line);
    const std::string keyword = Folded(line.TakeWord().value_or(""));
    if (keyword == "@attribute") return ReadAttribute(line);
    has_reached_data_ = keyword == "@data" && !table_.columns.empty();
    if (has_reached_data_ || keyword == "@relation") return absl::OkStatus();
    return Mistake(fmt::format("expected @attribute, not '{}'", Abbreviate(keyword, 40)));
  }

 private:
  struct Attribute {
    std::string time_format;
    absl::flat_hash_set<std::string> folded_values;
  };

  absl::Status Mistake(const std::string& message) const {
    return table_.Error(message, line_number_);
  }

  absl::StatusOr<std::string> Closed(std::optional<std::string> value) const {
    if (!value) return Mistake("a quote is not closed");
    return *std::move(value);
  }

  absl::Status ReadAttribute(ArffLine& line) {
    CellColumn& column = table_.columns.emplace_back();
    Attribute& attribute = attributes_.emplace_back();
    LYCEUM_RETURN_IF_ERROR(table_.CheckSize(1, table_.columns.size(), context_));
    LYCEUM_ASSIGN_OR_RETURN(column.name, Closed(line.TakeWord()));
    if (line.Take('{')) {
      column.declared = Declared::kCategory;
      for (; !line.Take('}'); line.Take(',')) {
        if (line.AtEnd() || line.Take('{')) return Mistake("the list of values lacks its '}'");
        LYCEUM_ASSIGN_OR_RETURN(const std::string value, Closed(line.TakeValue()));
        column.declared_categories.emplace_back(Trimmed(value));
        attribute.folded_values.insert(Folded(value));
      }
      return column.declared_categories.empty() ? Mistake("it lists no values") : absl::OkStatus();
    }
    const std::string type = Folded(line.TakeWord().value_or(""));
    if (type == "numeric" || type == "real" || type == "integer") {
      column.declared = Declared::kNumber;
    } else if (type == "date") {
      column.declared = Declared::kDate;
      LYCEUM_ASSIGN_OR_RETURN(const std::string pattern, Closed(line.TakeValue()));
      attribute.time_format = TimeFormatFor(pattern.empty() ? "yyyy-MM-dd'T'HH:mm:ss" : pattern);
    } else if (type != "string") {
      return Mistake(fmt::format("the type must be numeric, string, date or {{a, b}}, not '{}'",
                                 Abbreviate(type, 40)));
    }
    return absl::OkStatus();
  }

  absl::Status ReadRow(ArffLine& line) {
    table_.lines.push_back(line_number_);
    LYCEUM_RETURN_IF_ERROR(table_.CheckSize(table_.size(), attributes_.size(), context_));
    context_.ShouldStop(10 * attributes_.size());
    LYCEUM_RETURN_IF_ERROR(line.Take('{') ? ReadSparseRow(line) : ReadDenseRow(line));
    if (line.Take('{')) return Mistake("rows with weights are not supported");
    if (line.AtEnd()) return absl::OkStatus();
    return Mistake(fmt::format("this row has more than {}", Counted(attributes_.size(), "value")));
  }

  absl::Status ReadDenseRow(ArffLine& line) {
    for (size_t i = 0; i < attributes_.size(); ++i, line.Take(',')) {
      if (line.AtEnd()) {
        return Mistake(fmt::format("this row has {}, but there are {} attributes",
                                   Counted(i, "value"), attributes_.size()));
      }
      LYCEUM_RETURN_IF_ERROR(ReadCell(line, i));
    }
    return absl::OkStatus();
  }

  absl::Status ReadSparseRow(ArffLine& line) {
    for (; !line.Take('}'); line.Take(',')) {
      size_t index = 0;
      if (!absl::SimpleAtoi(line.TakeWord().value_or(""), &index) || index >= attributes_.size() ||
          table_.columns[index].size() == table_.size()) {
        return Mistake(
            fmt::format("a sparse row is like {{0 a, 3 b}}, with each index below {} once",
                        attributes_.size()));
      }
      LYCEUM_RETURN_IF_ERROR(ReadCell(line, index));
    }
    line.Take(',');
    for (CellColumn& column : table_.columns) {
      if (column.size() == table_.size()) continue;
      if (column.declared == Declared::kCategory) {
        column.Add(column.declared_categories.front());
      } else {
        column.Add(column.declared == Declared::kNumber ? "0" : "");
      }
    }
    return absl::OkStatus();
  }

  absl::Status ReadCell(ArffLine& line, size_t index) {
    LYCEUM_ASSIGN_OR_RETURN(const std::string value, Closed(line.TakeValue()));
    CellColumn& column = table_.columns[index];
    const Attribute& attribute = attributes_[index];
    absl::Time time;
    const bool is_declared_date = column.declared == Declared::kDate &&
                                  absl::ParseTime(attribute.time_format, value, &time, nullptr);
    if (is_declared_date) {
      column.Add(absl::FormatTime("%Y-%m-%d %H:%M:%E*S", time, absl::UTCTimeZone()));
      return absl::OkStatus();
    }
    column.Add(Trimmed(value));
    if (column.declared != Declared::kCategory || IsMissing(value) ||
        attribute.folded_values.contains(Folded(value))) {
      return absl::OkStatus();
    }
    return table_.CellError(index, table_.size() - 1, "is not among its declared values");
  }

  Table& table_;
  Context& context_;
  std::vector<Attribute> attributes_;
  uint32_t line_number_ = 0;
  bool has_reached_data_ = false;
};

}  // namespace

bool IsArff(std::string_view text) {
  std::string keyword;
  ForEachLine(text, [&](std::string_view bytes, uint32_t /*number*/) {
    ArffLine line(bytes);
    if (line.AtEnd()) return true;
    keyword = Folded(line.TakeWord().value_or(""));
    return false;
  });
  return keyword == "@relation" || keyword == "@attribute";
}

absl::Status ReadArff(std::string_view text, Table& table, Context& context) {
  table.has_label_last = true;
  ArffReader reader(table, context);
  absl::Status status;
  ForEachLine(text, [&](std::string_view line, uint32_t number) {
    status = reader.Read(line, number);
    return status.ok() && !context.ShouldStop(line.size());
  });
  if (!status.ok() || context.stopped() || reader.has_reached_data()) return status;
  return table.Error("it has no line @data");
}

}  // namespace lyceum::learning
