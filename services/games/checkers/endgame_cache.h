// The endgame databases of this process, and the file that saves building them again.
#pragma once

#include <filesystem>

#include "services/games/checkers/endgames.h"

namespace lyceum::games::checkers {

// Reads the file if it is sound, and otherwise builds the databases and tries to write it. Nothing
// if the context stops.
std::optional<Endgames> LoadOrBuild(const std::filesystem::path& file, int pieces,
                                    Context& context);

// Null until they are there, and the same from then on. It never waits.
const Endgames* ReadyEndgames();
// Has them loaded or built in the background.
void RequestEndgames();
// Loads or builds them on this thread if need be. Null if the context stops.
const Endgames* AwaitEndgames(Context& context);

}  // namespace lyceum::games::checkers
