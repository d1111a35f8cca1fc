#include "clients/cli/batch/pddl_files.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <array>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace lyceum::cli::batch {
namespace {

constexpr const char* kJoiners = "-_. ";

std::string StartOf(const fs::path& path) {
  std::error_code ignored;
  gzFile file = fs::is_regular_file(path, ignored) ? gzopen(path.c_str(), "rbe") : nullptr;
  if (file == nullptr) return "";
  std::array<char, 64 << 10> buffer;
  const int count = gzread(file, buffer.data(), buffer.size());
  gzclose(file);
  return {buffer.data(), static_cast<size_t>(std::max(count, 0))};
}

Heading ReadHeading(const fs::path& path) {
  using enum Heading::Kind;
  const std::string text = absl::AsciiStrToLower(StartOf(path));
  Heading heading;
  absl::string_view before;
  absl::string_view last;
  for (const absl::string_view line : absl::StrSplit(text, absl::ByAnyChar("\r\n"))) {
    for (const absl::string_view word : absl::StrSplit(
             line.substr(0, line.find(';')), absl::ByAnyChar("() \t"), absl::SkipEmpty())) {
      if (last == ":domain" || (before == "define" && last == "domain"))
        heading.domain_name = std::string(word);
      if (last == "define" && (word == "domain" || word == "problem")) {
        const Heading::Kind kind = word == "domain" ? kDomain : kProblem;
        heading.kind = heading.kind == kUnknown || heading.kind == kind ? kind : kBoth;
      }
      before = std::exchange(last, word);
    }
  }
  return heading;
}

// What is left of a name without the words that tell a domain from its problem.
std::string LabelOf(const std::string& stem) {
  std::string label = absl::StrReplaceAll(
      absl::AsciiStrToLower(stem),
      {{"domain", ""}, {"dom", ""}, {"problem", ""}, {"prob", ""}, {"instance", ""}});
  label.erase(label.find_last_not_of(kJoiners) + 1);
  return label.erase(0, label.find_first_not_of(kJoiners));
}

// The best first: p01-airport1.pddl goes with p01-airport1-domain.pddl, p01-domain.pddl or
// dom01.pddl.
std::vector<std::string> LabelsFor(const fs::path& problem) {
  std::vector<std::string> labels;
  for (std::string label = LabelOf(StemOf(problem)); !label.empty();) {
    labels.push_back(label);
    const size_t joiner = label.find_last_of(kJoiners);
    label.resize(joiner == std::string::npos ? 0 : joiner);
  }
  if (!labels.empty() && labels.back().size() > 1 && labels.back().starts_with('p'))
    labels.push_back(labels.back().substr(1));
  return labels;
}

}  // namespace

bool HasPddlExtension(const fs::path& path) {
  const std::string name = absl::AsciiStrToLower(path.native());
  return name.ends_with(".pddl") || name.ends_with(".pddl.gz");
}

std::string StemOf(const fs::path& path) {
  if (!HasPddlExtension(path)) return path.filename();
  return absl::AsciiStrToLower(path.extension().native()) == ".gz" ? path.stem().stem()
                                                                   : path.stem();
}

std::vector<fs::path> EntriesOf(const fs::path& folder, std::error_code& error) {
  std::vector<fs::path> paths;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (!entry->path().filename().native().starts_with('.')) paths.push_back(entry->path());
  }
  std::ranges::sort(paths);
  return paths;
}

const Heading& PddlFiles::HeadingOf(const fs::path& path) {
  const auto [entry, is_new] = headings_.try_emplace(path);
  if (is_new) entry->second = ReadHeading(path);
  return entry->second;
}

bool PddlFiles::IsDomain(const fs::path& path) {
  const Heading::Kind kind = HeadingOf(path).kind;
  if (kind != Heading::Kind::kUnknown) return kind == Heading::Kind::kDomain;
  const std::string stem = absl::AsciiStrToLower(StemOf(path));
  return stem.starts_with("dom") || stem.find("domain") != std::string::npos;
}

const PddlFiles::Domains& PddlFiles::DomainsIn(const fs::path& folder) {
  const auto [entry, is_new] = folders_.try_emplace(folder);
  Domains& domains = entry->second;
  if (!is_new) return domains;
  std::error_code ignored;
  for (const fs::path& path : EntriesOf(folder, ignored)) {
    if (!HasPddlExtension(path) || !IsDomain(path)) continue;
    const std::string stem = absl::AsciiStrToLower(StemOf(path));
    const bool says_domain = stem.find("dom") != std::string::npos;
    if (says_domain) domains.by_label.emplace(LabelOf(stem), path);
    if (!says_domain || std::ranges::none_of(stem, absl::ascii_isdigit))
      domains.general.push_back(path);
  }
  return domains;
}

absl::StatusOr<fs::path> PddlFiles::DomainFor(const fs::path& problem) {
  const Heading& heading = HeadingOf(problem);
  if (heading.kind == Heading::Kind::kBoth) return problem;
  const auto fits = [&](const fs::path& domain) {
    const std::string& name = HeadingOf(domain).domain_name;
    return name.empty() || heading.domain_name.empty() || name == heading.domain_name;
  };
  const fs::path home = problem.parent_path();
  const fs::path above = home.parent_path();
  for (const fs::path& folder : {home, above / "domains", above, above.parent_path()}) {
    const Domains& domains = DomainsIn(folder);
    std::vector<std::string> labels = LabelsFor(problem);
    labels.emplace_back();
    // Names in the competitions' files do not always agree, so beside the problem they need not.
    fs::path misnamed;
    for (const std::string& label : labels) {
      const auto found = domains.by_label.find(label);
      if (found == domains.by_label.end()) continue;
      if (fits(found->second) || (folder == home && !label.empty())) return found->second;
      if (folder == home) misnamed = found->second;
    }
    std::vector<fs::path> fitting;
    std::ranges::copy_if(domains.general, std::back_inserter(fitting), fits);
    if (fitting.size() == 1) return fitting.front();
    if (fitting.size() > 1) {
      return BadInput("UNPAIRED",
                      fmt::format("its domain could be {} or {}; name one in a task list",
                                  fitting[0].filename().native(), fitting[1].filename().native()));
    }
    if (!misnamed.empty()) return misnamed;
  }
  return BadInput("UNPAIRED", fmt::format("no domain file was found, such as domain.pddl or "
                                          "{}-domain.pddl beside it",
                                          StemOf(problem)));
}

}  // namespace lyceum::cli::batch
