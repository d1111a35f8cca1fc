#pragma once

#include <string>
#include <vector>

#include "clients/cli/batch/pddl_files.h"

namespace lyceum::cli::batch {

struct Listing {
  struct Row {
    fs::path problem;
    fs::path domain;  // Empty if it is still to be found.
  };
  std::vector<Row> rows;
  std::vector<std::string> remarks;
};

// A task is a line with a problem file and perhaps its domain file, among any other cells. Paths
// start from `folder` or, if there is no such file, from the working directory.
Listing ParseTaskList(const std::string& text, const fs::path& folder, PddlFiles& files);

}  // namespace lyceum::cli::batch
