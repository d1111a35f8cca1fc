// Tells domains from problems, and finds a problem's domain as the IPC's folders lay them out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "services/core/errors.h"

namespace lyceum::cli::batch {

namespace fs = std::filesystem;

// "p01.pddl" or "P01.PDDL.gz".
bool HasPddlExtension(const fs::path& path);
std::string StemOf(const fs::path& path);

// What the start of a file says that it is.
struct Heading {
  enum class Kind : uint8_t { kUnknown, kDomain, kProblem, kBoth };
  Kind kind = Kind::kUnknown;
  std::string domain_name;
};

// Reads each heading and each folder once. Paths are absolute.
class PddlFiles {
 public:
  const Heading& HeadingOf(const fs::path& path);
  // A broken file is judged by its name.
  bool IsDomain(const fs::path& path);
  absl::StatusOr<fs::path> DomainFor(const fs::path& problem);

 private:
  struct Domains {
    std::map<std::string, fs::path> by_label;  // "p01" for p01-domain.pddl, "" for domain.pddl.
    std::vector<fs::path> general;             // Those not numbered for one problem.
  };
  const Domains& DomainsIn(const fs::path& folder);

  std::map<fs::path, Heading> headings_;
  std::map<fs::path, Domains> folders_;
};

// Sorted, and without hidden ones.
std::vector<fs::path> EntriesOf(const fs::path& folder, std::error_code& error);

}  // namespace lyceum::cli::batch
