#include "tests/fuzz/target.h"

#include <glob.h>
#include <google/protobuf/stubs/common.h>

#include <span>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "tests/support/scratch.h"

namespace lyceum::fuzz {
namespace {

constexpr const char* kDivider = "\n=====\n";
constexpr const char* kRoot = LYCEUM_SOURCE_DIR "/";

std::vector<std::string> Matches(const std::string& pattern) {
  glob_t found{};
  glob((kRoot + pattern).c_str(), GLOB_BRACE, nullptr, &found);
  const std::span paths(found.gl_pathv, found.gl_pathc);
  std::vector<std::string> matches(paths.begin(), paths.end());
  globfree(&found);
  return matches;
}

}  // namespace

std::map<std::string, std::string> Target::Seeds() const {
  std::map<std::string, std::string> seeds;
  for (const std::string& path : Matches("tests/fuzz/corpus/" + name + "/*"))
    seeds[path] = test::Contents(path);
  for (const std::string& example : examples) {
    const std::vector<std::string> matches = Matches(example);
    for (const std::string& path : matches) seeds[path] = test::Contents(path);
    if (!matches.empty()) continue;
    std::vector<std::string> parts = absl::StrSplit(example, '+');
    for (std::string& part : parts) part = test::Contents(absl::StrCat(kRoot, part));
    seeds[example] = absl::StrJoin(parts, kDivider);
  }
  return seeds;
}

std::vector<std::string> PartsOf(const std::string& input) {
  return absl::StrSplit(input, kDivider);
}

bool IsFault(const absl::Status& verdict) {
  return absl::IsInternal(verdict) || absl::IsUnknown(verdict) ||
         !google::protobuf::internal::IsStructurallyValidUTF8(MessageOf(verdict));
}

}  // namespace lyceum::fuzz
