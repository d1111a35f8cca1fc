// lyceum-fuzz TARGET FOLDER [libFuzzer's flags] fuzzes from the target's seeds, and keeps what it
// learns in the folder. Given a file, it runs only that. Without arguments it lists the targets.
#include <fmt/core.h>

#include <filesystem>
#include <fstream>

#include "services/runtime/sha256.h"
#include "tests/fuzz/target.h"

namespace {

const lyceum::fuzz::Target* chosen = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer fixes the signature.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  using lyceum::fuzz::Targets;
  for (const auto& target : Targets()) {
    if (*count > 2 && target.name == (*arguments)[1]) chosen = &target;
  }
  if (chosen == nullptr) {
    for (const auto& target : Targets()) fmt::print("{}\n", target.name);
    std::exit(*count == 1 ? 0 : 2);
  }
  (*arguments)[1] = (*arguments)[0];
  ++*arguments;
  --*count;
  if (const std::filesystem::path folder = (*arguments)[1]; is_directory(folder)) {
    for (const auto& [path, bytes] : chosen->Seeds())
      std::ofstream(folder / lyceum::Sha256(bytes), std::ios::binary) << bytes;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  const absl::Status verdict = chosen->consume({bytes, size});
  if (lyceum::fuzz::IsFault(verdict)) throw std::logic_error(verdict.ToString());
  return 0;
}
