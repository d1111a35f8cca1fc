#include "services/core/machine.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "services/core/files.h"

namespace lyceum {
namespace {

// Empty if there is no such file.
std::string ReadSystemFile(const std::filesystem::path& path) {
  return ReadFile(path, 16 << 10).value_or("");
}

std::filesystem::path FromEnvironment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string RestOfLineAfter(const std::string& text, std::string_view label) {
  const size_t found = text.find(label);
  if (found == std::string::npos) return "";
  const size_t start = found + label.size();
  return text.substr(start, text.find('\n', start) - start);
}

// The limits of this process's own control group hold, and those of every enclosing one.
std::vector<std::filesystem::path> ControlGroups() {
  std::vector<std::filesystem::path> groups = {"/sys/fs/cgroup"};
  const std::filesystem::path own = RestOfLineAfter(ReadSystemFile("/proc/self/cgroup"), "0::/");
  for (const std::filesystem::path& name : own) groups.push_back(groups.back() / name);
  return groups;
}

}  // namespace

uint64_t MachineMemoryBytes() {
  auto bytes = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const auto lower_to = [&](const std::filesystem::path& limit_file) {
    uint64_t limit = 0;
    if (absl::SimpleAtoi(ReadSystemFile(limit_file), &limit)) bytes = std::min(bytes, limit);
  };
  lower_to("/sys/fs/cgroup/memory/memory.limit_in_bytes");
  for (const std::filesystem::path& group : ControlGroups()) lower_to(group / "memory.max");
  return bytes;
}

uint32_t MachineCores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) != 0) return 1;
  double count = CPU_COUNT(&cores);
  // Microseconds of CPU time, and of the period that they are for. No limit is "max" or -1.
  const auto lower_to = [&](const std::string& quota_and_period) {
    char* rest = nullptr;
    const double quota = std::strtod(quota_and_period.c_str(), &rest);
    if (quota > 0) count = std::min(count, std::ceil(quota / std::strtod(rest, nullptr)));
  };
  lower_to(ReadSystemFile("/sys/fs/cgroup/cpu/cpu.cfs_quota_us") +
           ReadSystemFile("/sys/fs/cgroup/cpu/cpu.cfs_period_us"));
  for (const std::filesystem::path& group : ControlGroups())
    lower_to(ReadSystemFile(group / "cpu.max"));
  return static_cast<uint32_t>(count);
}

// `getrusage` would report the parent's peak in a process that was spawned.
uint64_t PeakMemoryBytes() {
  const std::string kibibytes = RestOfLineAfter(ReadSystemFile("/proc/self/status"), "VmHWM:");
  return std::strtoull(kibibytes.c_str(), nullptr, 10) * 1024;
}

std::filesystem::path UserDirectory(const char* own_variable, const char* xdg_variable,
                                    std::string_view in_home) {
  if (auto chosen = FromEnvironment(own_variable); !chosen.empty()) return chosen;
  const std::filesystem::path base = FromEnvironment(xdg_variable);
  return (base.is_absolute() ? base : FromEnvironment("HOME") / in_home) / "lyceum";
}

std::filesystem::path SiblingProgram(std::string_view name) {
  std::error_code ignored;  // Starting the program then fails, with its name.
  return std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path() / name;
}

}  // namespace lyceum
