#include "clients/cli/batch/batch.h"

#include <fmt/format.h>

#include <thread>

#include "absl/cleanup/cleanup.h"
#include "services/runtime/sha256.h"

namespace lyceum::cli::batch {
namespace {

// Draws a bar on a terminal.
class ProgressBar {
 public:
  ProgressBar(const char* verb, size_t total) : verb_(verb), total_(total) {}

  void operator()(size_t left) {
    constexpr size_t kWidth = 30;
    if (total_ == 0 || SecondsSince(drawn_) < 0.1) return;
    drawn_ = Clock::now();
    const size_t done = total_ - std::min(left, total_);
    const auto seconds = static_cast<int64_t>(SecondsSince(start_));
    v1::Progress progress;
    progress.set_phase(fmt::format("[{:-<{}}] {}/{} {}, {}:{:02}",
                                   std::string(kWidth * done / total_, '#'), kWidth, done, total_,
                                   verb_, seconds / 60, seconds % 60));
    Session::ShowProgress(progress);
  }

 private:
  const char* verb_;
  size_t total_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_;
};

std::set<uint64_t> Unfinished(const Entries& entries) {
  std::set<uint64_t> ids;
  for (const auto& [pair, entry] : entries) {
    if (entry.job.id() != 0 && !HasEnded(entry.job)) ids.insert(entry.job.id());
  }
  return ids;
}

uint64_t NewestId(const Entries& entries) {
  uint64_t newest = 0;
  for (const auto& [pair, entry] : entries) newest = std::max(newest, entry.job.id());
  return newest;
}

// Tasks are named from the folder that was given, so another folder would count them twice.
absl::Status RefuseRenamedTasks(const Entries& planned, const Entries& found) {
  std::map<std::string, std::string> others;  // Their names, by key.
  for (const auto& [pair, entry] : found) {
    if (!planned.contains(pair) && entry.note.trouble.empty()) others[entry.note.key] = pair.first;
  }
  for (const auto& [pair, entry] : planned) {
    const auto same = others.find(entry.note.key);
    if (same == others.end() || same->second == pair.first || found.contains(pair)) continue;
    return BadInput("USAGE", fmt::format("the batch has '{}' already, as '{}'; give the folder or "
                                         "list that it was run with, or another --name",
                                         pair.first, same->second));
  }
  return absl::OkStatus();
}

bool HadNoChance(const v1::Job& job) {
  return WasTurnedAway(job) || job.outcome() == v1::OUTCOME_CANCELLED ||
         (job.cancel_requested() && !HasEnded(job));
}

Note NoteFor(const Task& task, const Configuration& configuration, size_t planned) {
  return {.task = task.name,
          .group = task.group,
          .configuration = configuration.name,
          .key = Sha256(fmt::format("{}\n{}\n{}\n{}", task.domain.sha256, task.problem.sha256,
                                    task.trouble, configuration.fingerprint))
                     .substr(0, 32),
          .trouble = task.trouble,
          .planned = std::to_string(planned)};
}

// With the job that it replaces in its request id, a change that is undone gets a newest job too.
v1::SubmitJobRequest LabelsFor(const std::string& batch, const Note& note, uint64_t replaced) {
  v1::SubmitJobRequest labels;
  labels.set_batch(batch);
  labels.set_title(Abbreviate(fmt::format("{} with {}", note.task, note.configuration), 1000));
  labels.set_client_data(note.Serialize());
  labels.set_request_id(Sha256(
      fmt::format("{}\n{}\n{}\n{}\n{}", batch, note.task, note.configuration, note.key, replaced)));
  return labels;
}

}  // namespace

absl::Status Batch::Run(const std::vector<Task>& tasks,
                        const std::vector<Configuration>& configurations) {
  const size_t total = tasks.size() * configurations.size();
  for (const Task& task : tasks) {
    for (const Configuration& each : configurations)
      planned_[{task.name, each.name}].note = NoteFor(task, each, total);
  }
  return Drive([&](const Entries& entries) {
    LYCEUM_RETURN_IF_ERROR(RefuseRenamedTasks(planned_, entries));
    std::vector<Order> orders;
    std::vector<uint64_t> outdated;
    for (const Task& task : tasks) {
      for (const Configuration& each : configurations) {
        const Note& note = planned_.at({task.name, each.name}).note;
        const auto old = entries.find({task.name, each.name});
        const bool is_new = old == entries.end();
        if (!is_new && old->second.note.key == note.key && !HadNoChance(old->second.job)) continue;
        if (!is_new && !HasEnded(old->second.job)) outdated.push_back(old->second.job.id());
        orders.push_back({&task, &each, LabelsFor(name_, note, is_new ? 0 : old->second.job.id())});
      }
    }
    std::ranges::sort(outdated);
    LYCEUM_RETURN_IF_ERROR(keeper_.Cancel(outdated));
    return keeper_.Submit(orders, ProgressBar("submitted", total));
  });
}

absl::Status Batch::Retry(const std::function<bool(const v1::Job&)>& wanted,
                          const v1::RunOptions& limits) {
  LYCEUM_ASSIGN_OR_RETURN(const Entries before, Read(false));
  std::set<uint64_t> picked;
  for (const auto& [pair, entry] : before) {
    if (HasEnded(entry.job) && entry.note.trouble.empty() && wanted(entry.job))
      picked.insert(entry.job.id());
  }
  session_.Remark("retrying " + Counted(picked.size(), "job"));
  return Drive([&](const Entries& entries) {
    std::vector<uint64_t> ids;
    for (const auto& [pair, entry] : entries) {
      if (picked.contains(entry.job.id())) ids.push_back(entry.job.id());
    }
    return keeper_.Replay(ids, limits);
  });
}

absl::StatusOr<size_t> Batch::Cancel() {
  LYCEUM_ASSIGN_OR_RETURN(const Entries entries, Read(false));
  const std::set<uint64_t> ids = Unfinished(entries);
  LYCEUM_RETURN_IF_ERROR(keeper_.Cancel(std::vector(ids.begin(), ids.end())));
  return ids.size();
}

absl::Status Batch::Finish() {
  const absl::Cleanup erase_bar = [] { Session::ShowProgress({}); };
  while (waits_) {
    LYCEUM_ASSIGN_OR_RETURN(const Entries entries, Read(false));
    if (Unfinished(entries).empty()) break;
    LYCEUM_RETURN_IF_ERROR(Await(entries, true));
  }
  return absl::OkStatus();
}

absl::StatusOr<Entries> Batch::Read(bool with_results) {
  LYCEUM_ASSIGN_OR_RETURN(Entries found, Current(with_results));
  if (!planned_.empty()) {
    Entries entries = planned_;
    for (auto& [pair, entry] : entries) {
      const auto same = found.find(pair);
      if (same != found.end() && same->second.note.key == entry.note.key)
        entry.job = std::move(same->second.job);
    }
    return entries;
  }
  if (!found.empty()) return found;
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<v1::Job> jobs, keeper_.List("", false));
  std::set<std::string> names;
  for (const v1::Job& job : jobs) names.insert(Printable(job.batch()));
  names.erase("");
  const std::string hint = !names.empty() ? fmt::format("there are: {}", fmt::join(names, ", "))
                           : session_.has_server()
                               ? "you have none on this server"
                               : "give the --server or the --out that it was run with";
  return Error(absl::StatusCode::kNotFound, "BATCH_NOT_FOUND",
               fmt::format("there is no batch '{}'; {}", name_, hint));
}

absl::StatusOr<Entries> Batch::Current(bool with_results) {
  LYCEUM_ASSIGN_OR_RETURN(std::vector<v1::Job> jobs, keeper_.List(name_, with_results));
  return NewestOf(std::move(jobs));
}

// A quota may let only part of the jobs in. The rest follow as those end, if we are to wait.
absl::Status Batch::Drive(const Step& step) {
  constexpr int kMostIdleRefusals = 3;
  const absl::Cleanup erase_bar = [] { Session::ShowProgress({}); };
  for (int idle_refusals = 0;;) {
    LYCEUM_ASSIGN_OR_RETURN(const Entries before, Current(false));
    absl::Status status = step(before);
    if (status.ok()) break;
    if (!absl::IsResourceExhausted(status)) return status;
    LYCEUM_ASSIGN_OR_RETURN(const Entries after, Current(false));
    const bool has_added = NewestId(after) > NewestId(before);
    if (has_added) idle_refusals = 0;
    if (waits_ && !Unfinished(after).empty()) {
      LYCEUM_RETURN_IF_ERROR(Await(after, false));
    } else if (!has_added && ++idle_refusals == kMostIdleRefusals) {
      was_refused_ = true;
      Session::ShowProgress({});
      session_.Remark(
          fmt::format("not all jobs are submitted: {}\nthe same command adds the rest later",
                      MessageOf(status)));
      break;
    } else if (!has_added) {
      std::this_thread::sleep_for(std::chrono::milliseconds(500));
    }
  }
  return Finish();
}

absl::Status Batch::Await(const Entries& entries, bool all) {
  const std::set<uint64_t> ids = Unfinished(entries);
  return keeper_.Await(name_, ids, all ? 0 : ids.size() / 2, ProgressBar("done", entries.size()));
}

}  // namespace lyceum::cli::batch
