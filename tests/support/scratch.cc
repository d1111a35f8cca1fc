#include "tests/support/scratch.h"

#include <cstdlib>
#include <fstream>

#include "services/core/files.h"

namespace lyceum::test {

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "lyceum-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::Write(const std::string& name, const std::string& bytes) const {
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

std::string Contents(const std::filesystem::path& file) { return Must(ReadFile(file, SIZE_MAX)); }

std::string ExamplePath(const std::string& name) { return LYCEUM_SOURCE_DIR "/examples/" + name; }

}  // namespace lyceum::test
