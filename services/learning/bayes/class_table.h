#pragma once

#include <functional>
#include <string>
#include <vector>

#include "services/learning/data/schema.h"

namespace lyceum::learning {

// Text with a column for each class, up to a limit.
class ClassTable {
 public:
  explicit ClassTable(const Column& label);

  void AddHeading(const std::string& heading);
  void AddRow(const std::string& name, const std::function<double(size_t label)>& figure_of);
  void AddNote(const std::string& note);

  const std::string& text() const { return text_; }

 private:
  std::vector<size_t> widths_;
  std::string text_;
};

}  // namespace lyceum::learning
