#pragma once

#include <string>

#include "services/learning/input/reading.h"
#include "tests/support/scratch.h"

namespace lyceum::test {

// Quinlan's fourteen Saturday mornings.
inline constexpr const char* kPlayTennis = R"(Outlook,Temperature,Humidity,Wind,Play
Sunny,Hot,High,Weak,No
Sunny,Hot,High,Strong,No
Overcast,Hot,High,Weak,Yes
Rain,Mild,High,Weak,Yes
Rain,Cool,Normal,Weak,Yes
Rain,Cool,Normal,Strong,No
Overcast,Cool,Normal,Strong,Yes
Sunny,Mild,High,Weak,No
Sunny,Cool,Normal,Weak,Yes
Rain,Mild,Normal,Weak,Yes
Sunny,Mild,Normal,Strong,Yes
Overcast,Mild,High,Strong,Yes
Overcast,Hot,Normal,Weak,Yes
Rain,Mild,High,Strong,No
)";

// Its features are in order of name, and its categories and classes are sorted.
inline learning::Dataset DatasetFrom(const std::string& text, const std::string& label = "",
                                     bool is_regression = false) {
  Context context;
  return Must(learning::ReadTrainingData({"data", text},
                                         {.label = label, .is_regression = is_regression}, context))
      .data;
}

// Further rows with the schema of `like`. They need no label.
inline learning::Dataset RowsFrom(const std::string& text, const learning::Dataset& like) {
  Context context;
  return Must(learning::ReadRows(
                  Must(learning::ReadTableFor(*like.schema, {"rows", text}, nullptr, context)),
                  like.schema, learning::Purpose::kPredict, context))
      .data;
}

}  // namespace lyceum::test
