#include "clients/cli/batch/entries.h"

#include <array>

#include "absl/strings/str_split.h"
#include "services/core/text.h"
#include "services/runtime/messages.h"

namespace lyceum::cli::batch {
namespace {

constexpr std::array<std::pair<const char*, std::string Note::*>, 6> kFields = {
    {{"task", &Note::task},
     {"group", &Note::group},
     {"configuration", &Note::configuration},
     {"key", &Note::key},
     {"trouble", &Note::trouble},
     {"planned", &Note::planned}}};

Note ParseNote(const std::string& bytes) {
  const std::vector<std::string> words = absl::StrSplit(bytes, '\0');
  Note note;
  for (size_t i = 1; i + 1 < words.size(); i += 2) {
    for (const auto& [name, field] : kFields) {
      if (words[i] == name) note.*field = Printable(words[i + 1]);
    }
  }
  return note;
}

}  // namespace

// In the form of `lyceum job submit plan`, so that `lyceum job wait` prints the plan.
std::string Note::Serialize() const {
  std::string bytes = std::string("plan") + '\0';
  for (const auto& [name, field] : kFields)
    bytes.append(name).append(1, '\0').append(Abbreviate(this->*field, 4000)).append(1, '\0');
  return bytes;
}

Entries NewestOf(std::vector<v1::Job> jobs) {
  Entries entries;
  for (v1::Job& job : jobs) {
    Note note = ParseNote(job.client_data());
    if (note.key.empty()) continue;
    Entry& entry = entries[{note.task, note.configuration}];
    if (job.id() >= entry.job.id()) entry = {std::move(note), std::move(job)};
  }
  return entries;
}

std::string StandingOf(const v1::Job& job) {
  switch (job.state()) {
    case v1::JOB_STATE_QUEUED:
      return "queued";
    case v1::JOB_STATE_RUNNING:
      return "running";
    case v1::JOB_STATE_DONE:
      return InWords(job.outcome());
    case v1::JOB_STATE_FAILED:
      return "failed";
    default:
      return "not submitted";
  }
}

}  // namespace lyceum::cli::batch
