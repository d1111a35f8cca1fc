// What this process may use of the machine that it runs on.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace lyceum {

// Physical memory, or a container's limit if that is lower.
uint64_t MachineMemoryBytes();

uint32_t MachineCores();

// The largest resident size of this program so far.
uint64_t PeakMemoryBytes();

// Lyceum's programs are installed side by side.
std::filesystem::path SiblingProgram(std::string_view name);

}  // namespace lyceum
