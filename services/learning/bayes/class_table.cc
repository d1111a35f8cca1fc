#include "services/learning/bayes/class_table.h"

#include <fmt/core.h>

#include "services/core/text.h"

namespace lyceum::learning {
namespace {

constexpr size_t kMostClasses = 50;
constexpr size_t kNameWidth = 30;
constexpr size_t kFigureWidth = 10;

}  // namespace

ClassTable::ClassTable(const Column& label)
    : text_(fmt::format("{:{}}", Abbreviate(label.name, kNameWidth), kNameWidth + 2)) {
  for (size_t i = 0; i < std::min(label.categories.size(), kMostClasses); ++i) {
    const std::string name = Abbreviate(label.categories[i], kNameWidth);
    widths_.push_back(std::max(name.size(), kFigureWidth));
    text_ += fmt::format("  {:>{}}", name, widths_.back());
  }
  if (label.categories.size() > kMostClasses)
    text_ += fmt::format("  and {} more", label.categories.size() - kMostClasses);
  text_ += '\n';
}

void ClassTable::AddHeading(const std::string& heading) { text_ += "\n" + heading + "\n"; }

void ClassTable::AddRow(const std::string& name, const std::function<double(size_t)>& figure_of) {
  text_ += fmt::format("  {:{}}", Abbreviate(name, kNameWidth), kNameWidth);
  for (size_t label = 0; label < widths_.size(); ++label) {
    const double figure = figure_of(label);
    text_ += std::abs(figure) < 1e5 ? fmt::format("  {:>{}.4f}", figure, widths_[label])
                                    : fmt::format("  {:>{}.4g}", figure, widths_[label]);
  }
  text_ += '\n';
}

void ClassTable::AddNote(const std::string& note) { text_ += "  " + note + "\n"; }

}  // namespace lyceum::learning
