#include "clients/cli/learning_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "absl/strings/ascii.h"
#include "services/core/text.h"

namespace lyceum::cli {
namespace {

using Classification = v1::QualityReport::Classification;
using Confusion = v1::QualityReport::Confusion;

constexpr size_t kLongestName = 40;

size_t NameWidth(const Classification& figures, std::string_view heading) {
  size_t width = heading.size();
  for (const auto& each : figures.classes()) width = std::max(width, each.name().size());
  return std::min(width, kLongestName);
}

void PrintClasses(const Classification& figures, const Session& session) {
  const size_t width = NameWidth(figures, "class");
  session.PrintLine(fmt::format("\n{:{}}     rows  precision  recall      F1", "class", width));
  for (const auto& each : figures.classes()) {
    session.PrintLine(fmt::format("{:{}} {:8} {:10.4f} {:7.4f} {:7.4f}", each.name(), width,
                                  each.rows(), each.precision(), each.recall(), each.f1()));
  }
}

// Where the names would make it too wide, numbers head the columns and stand beside the rows'
// names.
void PrintMatrix(const Classification& figures, const Session& session) {
  constexpr size_t kLineWidth = 100;
  std::map<std::pair<std::string, std::string>, uint64_t> cells;
  size_t digits = 2;
  for (const Confusion& cell : figures.confusion()) {
    cells[{cell.actual(), cell.predicted()}] = cell.rows();
    digits = std::max(digits, fmt::formatted_size("{}", cell.rows()));
  }
  const size_t count = figures.classes_size();
  const size_t longest = NameWidth(figures, "");
  const bool uses_names = longest <= digits || (count + 1) * (longest + 2) <= kLineWidth;
  const size_t cell_width = (uses_names ? std::max(longest, digits) : digits) + 1;
  const size_t side_width = NameWidth(figures, "actual") + (uses_names ? 0 : 3);
  std::string headings = fmt::format("{:{}}", "actual", side_width);
  std::vector<std::string> lines;
  for (const auto& actual : figures.classes()) {
    const std::string key = uses_names ? actual.name() : std::to_string(lines.size() + 1);
    headings += fmt::format("{:>{}}", key, cell_width);
    const std::string name = Abbreviate(actual.name(), kLongestName);
    std::string& line = lines.emplace_back(
        fmt::format("{:{}}", uses_names ? name : fmt::format("{:>2} {}", key, name), side_width));
    for (const auto& predicted : figures.classes())
      line += fmt::format("{:{}}", cells[{actual.name(), predicted.name()}], cell_width);
  }
  session.PrintLine(fmt::format("\n{:{}} predicted\n{}", "", side_width, headings));
  for (const std::string& line : lines) session.PrintLine(line);
}

void PrintCommonMistakes(const Classification& figures, const Session& session) {
  constexpr size_t kMostListed = 20;
  std::vector<const Confusion*> mistakes;
  for (const Confusion& cell : figures.confusion()) {
    if (cell.actual() != cell.predicted()) mistakes.push_back(&cell);
  }
  std::ranges::stable_sort(mistakes, std::greater(), &Confusion::rows);
  mistakes.resize(std::min(mistakes.size(), kMostListed));
  const size_t width = NameWidth(figures, "actual");
  session.PrintLine("\nThe commonest mistakes (--json has the whole confusion matrix):");
  session.PrintLine(fmt::format("    rows  {:{}}  predicted", "actual", width));
  for (const Confusion* cell : mistakes) {
    session.PrintLine(
        fmt::format("{:8}  {:{}}  {}", cell->rows(), cell->actual(), width, cell->predicted()));
  }
}

std::string Contents(const v1::ModelDescription::Column& column) {
  constexpr int kMostListed = 40;
  const std::string& kind = v1::ColumnKind_Name(column.kind());
  const auto& all = column.categories();
  if (all.empty()) return absl::AsciiStrToLower(kind.substr(kind.rfind('_') + 1));
  return fmt::format("{}{}",
                     fmt::join(all.begin(), all.begin() + std::min(all.size(), kMostListed), ", "),
                     all.size() > kMostListed ? fmt::format(", ... ({} in all)", all.size()) : "");
}

}  // namespace

void PrintSummary(const v1::ModelDescription& model, const Session& session) {
  const int classes = model.label().categories_size();
  session.PrintLine(fmt::format("model     {}", model.summary()));
  session.PrintLine(fmt::format("predicts  '{}' ({}) from {}{}, learnt from {}",
                                model.label().name(),
                                classes == 0 ? "a number" : fmt::format("{} classes", classes),
                                Counted(model.columns_size(), "column"),
                                model.words() == 0 ? "" : " with " + Counted(model.words(), "word"),
                                Counted(model.rows(), "row")));
}

void PrintDescription(const v1::ModelDescription& model, const Session& session) {
  PrintSummary(model, session);
  std::string learner = model.learner();
  for (const auto& [name, value] : std::map(model.options().begin(), model.options().end()))
    learner += fmt::format(" --option {}={}", name, value);
  session.PrintLine("learner   " + learner);
  if (!model.quality().empty()) session.PrintLine("quality   " + model.quality());
  session.PrintLine(
      fmt::format("\nlabel\n  {}: {}", model.label().name(), Contents(model.label())));
  session.PrintLine("columns");
  for (const auto& column : model.columns())
    session.PrintLine(fmt::format("  {}: {}", column.name(), Contents(column)));
}

void PrintNotes(const google::protobuf::RepeatedPtrField<std::string>& notes,
                const Session& session) {
  for (const std::string& note : notes) session.PrintLine("note      " + note);
}

void PrintReport(const v1::QualityReport& report, const Session& session) {
  constexpr int kMostClassesInMatrix = 40;
  const auto print = [&](std::string_view name, double value) {
    session.PrintLine(fmt::format("{:9} {:.4f}", name, value));
  };
  session.PrintLine(fmt::format("Measured on {} {}:", report.rows(), report.measured_on()));
  if (report.has_regression()) {
    session.PrintLine(fmt::format("RMSE      {:.6g}\nMAE       {:.6g}", report.regression().rmse(),
                                  report.regression().mae()));
    return print("R squared", report.regression().r_squared());
  }
  const Classification& figures = report.classification();
  print("accuracy", figures.accuracy());
  print("kappa", figures.kappa());
  print("log loss", figures.log_loss());
  print("0-1 loss", figures.zero_one_loss());
  PrintClasses(figures, session);
  (figures.classes_size() <= kMostClassesInMatrix ? PrintMatrix : PrintCommonMistakes)(figures,
                                                                                       session);
}

}  // namespace lyceum::cli
