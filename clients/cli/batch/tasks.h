// The tasks of a folder or of a task list.
#pragma once

#include <string>
#include <vector>

#include "clients/cli/batch/pddl_files.h"
#include "clients/cli/session.h"

namespace lyceum::cli::batch {

struct TaskFile {
  fs::path path;     // Absolute.
  std::string name;  // Printable, and relative to the folder or the list.
  std::string sha256;
  size_t size = 0;
};

struct Task {
  std::string name;   // Unlike that of any other task.
  std::string group;  // The domain, as reports call it.
  TaskFile domain;
  TaskFile problem;
  std::string trouble;  // Why it cannot be run, such as a missing file.

  // The domain and then the problem, unless one file holds both. None if there is trouble.
  std::vector<const TaskFile*> Files() const;
};

// Remarks on whatever could not be paired or read. There is at least one task without trouble.
absl::StatusOr<std::vector<Task>> FindTasks(const std::string& place, Session& session);

// The file's bytes, if they still have this hash.
absl::StatusOr<std::string> ReadUnchanged(const fs::path& path, const std::string& sha256);

}  // namespace lyceum::cli::batch
