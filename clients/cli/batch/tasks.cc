#include "clients/cli/batch/tasks.h"

#include <fmt/core.h>

#include <set>

#include "clients/cli/batch/task_list.h"
#include "services/core/input_limits.h"
#include "services/core/text.h"
#include "services/runtime/sha256.h"
#include "services/runtime/source.h"

namespace lyceum::cli::batch {
namespace {

absl::StatusOr<std::string> ReadTaskFile(const fs::path& path, const std::string& name) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);  // It fails for a pipe, which would block.
  if (error)
    return BadInput("UNREADABLE_FILE", fmt::format("cannot read {}: {}", name, error.message()));
  if (size > kMaxSourceBytes) return SourceTooLarge(name);
  return ReadFile(path, kMaxSourceBytes);
}

// Links to folders are followed, but not into a folder that has been seen.
void Walk(const fs::path& folder, std::set<fs::path>& seen, PddlFiles& files, Listing& listing) {
  std::error_code error;
  if (!seen.insert(fs::weakly_canonical(folder, error)).second) return;
  const std::vector<fs::path> entries = EntriesOf(folder, error);
  if (error)
    listing.remarks.push_back(fmt::format("cannot read {}: {}", folder.native(), error.message()));
  for (const fs::path& path : entries) {
    if (fs::is_directory(path, error)) {
      Walk(path, seen, files, listing);
    } else if (HasPddlExtension(path)) {
      listing.rows.push_back(files.IsDomain(path) ? Listing::Row{.domain = path}
                                                  : Listing::Row{.problem = path});
    }
  }
}

std::string GroupOf(const fs::path& problem, const fs::path& root) {
  fs::path folder = problem.parent_path();
  if (folder.filename() == "instances" || folder.filename() == "problems")
    folder = folder.parent_path();
  const std::string inside = folder.lexically_relative(root);
  return Printable(inside == "." || inside.starts_with("..") ? folder.filename().native() : inside);
}

class TaskMaker {
 public:
  TaskMaker(fs::path root, PddlFiles& files) : root_(std::move(root)), files_(files) {}

  void Add(Listing::Row row) {
    Task task{.group = GroupOf(row.problem, root_)};
    task.problem = Describe(row.problem, task.trouble);
    if (row.domain.empty() && task.trouble.empty()) {
      const absl::StatusOr<fs::path> found = files_.DomainFor(row.problem);
      row.domain = found.value_or(fs::path());
      task.trouble = Printable(MessageOf(found.status()));
    }
    if (!pairs_.emplace(row.problem, row.domain).second) return;
    if (!row.domain.empty()) task.domain = Describe(row.domain, task.trouble);
    task.name = task.problem.name;
    while (!names_.insert(task.name).second) task.name += " with " + task.domain.name;
    tasks_.push_back(std::move(task));
  }

  bool Uses(const fs::path& path) const { return described_.contains(path); }
  std::string NameOf(const fs::path& path) const {
    return Abbreviate(path.lexically_relative(root_).native(), 900);
  }
  std::vector<Task>& tasks() { return tasks_; }

 private:
  TaskFile Describe(const fs::path& path, std::string& trouble) {
    if (Uses(path)) return described_[path];
    TaskFile file{.path = path, .name = NameOf(path)};
    const absl::StatusOr<std::string> bytes = ReadTaskFile(path, file.name);
    if (!bytes.ok()) {
      trouble = MessageOf(bytes.status());
      return file;
    }
    file.sha256 = Sha256(*bytes);
    file.size = bytes->size();
    return described_[path] = file;
  }

  fs::path root_;
  PddlFiles& files_;
  std::map<fs::path, TaskFile> described_;
  std::set<std::pair<fs::path, fs::path>> pairs_;
  std::set<std::string> names_;
  std::vector<Task> tasks_;
};

}  // namespace

std::vector<const TaskFile*> Task::Files() const {
  if (!trouble.empty()) return {};
  if (domain.path == problem.path) return {&domain};
  return {&domain, &problem};
}

absl::StatusOr<std::vector<Task>> FindTasks(const std::string& place, Session& session) {
  std::error_code ignored;
  const bool is_folder = fs::is_directory(place, ignored);
  const fs::path start = fs::is_regular_file(place, ignored) ? fs::absolute(place).parent_path()
                                                             : fs::path(is_folder ? place : ".");
  const fs::path root = fs::canonical(start, ignored);
  PddlFiles files;
  Listing listing;
  if (is_folder) {
    std::set<fs::path> seen;
    Walk(root, seen, files, listing);
  } else {
    LYCEUM_ASSIGN_OR_RETURN(const v1::Source source, session.ReadSource(place));
    Context context;
    LYCEUM_ASSIGN_OR_RETURN(const SourceText text, LoadSource(source, "task list", context));
    listing = ParseTaskList(text.bytes, root, files);
  }
  TaskMaker maker(root, files);
  for (const Listing::Row& row : listing.rows) {
    if (!row.problem.empty()) maker.Add(row);
  }
  for (const Listing::Row& row : listing.rows) {
    if (row.problem.empty() && !maker.Uses(row.domain))
      listing.remarks.push_back(maker.NameOf(row.domain) + ": no problem goes with this domain");
  }
  bool can_run = false;
  for (const Task& task : maker.tasks()) {
    can_run |= task.trouble.empty();
    if (!task.trouble.empty()) listing.remarks.push_back(task.name + ": " + task.trouble);
  }
  for (const std::string& remark : listing.remarks) session.Remark(Printable(remark));
  if (can_run) return std::move(maker.tasks());
  return BadInput("NO_TASKS",
                  fmt::format("{} has no task to run; give a folder of .pddl files, or "
                              "a list with a domain file and a problem file on each line",
                              Printable(place)));
}

absl::StatusOr<std::string> ReadUnchanged(const fs::path& path, const std::string& sha256) {
  const std::string name = Printable(path.native());
  LYCEUM_ASSIGN_OR_RETURN(std::string bytes, ReadTaskFile(path, name));
  if (Sha256(bytes) == sha256) return bytes;
  return BadInput("FILE_CHANGED", name + " has changed; 'lyceum batch run' takes the new file");
}

}  // namespace lyceum::cli::batch
