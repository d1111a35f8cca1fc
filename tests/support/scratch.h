#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

#include "services/core/errors.h"

namespace lyceum::test {

// A directory that is removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }
  // Returns the file's path.
  std::string Write(const std::string& name, const std::string& bytes) const;

 private:
  std::filesystem::path path_;
};

// The value, or an exception, which fails the test with the message.
template <typename T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

std::string Contents(const std::filesystem::path& file);
// Such as "blocks/domain.pddl".
std::string ExamplePath(const std::string& name);

}  // namespace lyceum::test
