// Reads a class list as spreadsheets and course systems save it.
#pragma once

#include <string>
#include <vector>

#include "services/core/errors.h"
#include "services/core/source_text.h"

namespace lyceum::server {

struct Roster {
  struct Person {
    std::string name;  // A valid user name.
    std::string full_name;
  };

  std::vector<Person> people;  // Each once.
  std::vector<std::string> notes;
};

// `column` is the heading of the user names, or empty for the likeliest.
absl::StatusOr<Roster> ReadRoster(const SourceText& source, const std::string& column);

}  // namespace lyceum::server
