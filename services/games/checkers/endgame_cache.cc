#include "services/games/checkers/endgame_cache.h"

#include <atomic>

#include "services/core/background.h"
#include "services/core/files.h"

namespace lyceum::games::checkers {
namespace {

std::atomic<const Endgames*> ready = nullptr;

}  // namespace

std::optional<Endgames> LoadOrBuild(const std::filesystem::path& file, int pieces,
                                    Context& context) {
  if (absl::StatusOr<std::string> bytes = ReadFile(file, Endgames::ByteCount(pieces) + 1);
      bytes.ok()) {
    if (auto loaded = Endgames::FromBytes(pieces, *std::move(bytes))) return loaded;
  }
  std::optional<Endgames> built = Endgames::Build(pieces, context);
  if (built) {
    // Without the file, the next process merely builds them again.
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    WritePrivateFile(file, built->bytes()).IgnoreError();
  }
  return built;
}

const Endgames* ReadyEndgames() { return ready.load(std::memory_order_acquire); }

void RequestEndgames() {
  if (ReadyEndgames() == nullptr) BackgroundWork::Request("checkers endgames", AwaitEndgames);
}

const Endgames* AwaitEndgames(Context& context) {
  if (ReadyEndgames() != nullptr) return ReadyEndgames();
  // Two threads may both get here. That is better than a request waiting for the background, whose
  // priority is low and whose deadline is not the request's.
  std::optional<Endgames> made =
      LoadOrBuild(CacheDirectory() / "checkers-endgames-1", kEndgamePieces, context);
  if (made) {
    static const Endgames kept = *std::move(made);
    ready.store(&kept, std::memory_order_release);
  }
  return ReadyEndgames();
}

}  // namespace lyceum::games::checkers
