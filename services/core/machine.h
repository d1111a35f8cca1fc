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

// The directory in `own_variable`; or else `lyceum` in that of an XDG variable, which defaults to
// `in_home`.
std::filesystem::path UserDirectory(const char* own_variable, const char* xdg_variable,
                                    std::string_view in_home);

// Lyceum's programs are installed side by side.
std::filesystem::path SiblingProgram(std::string_view name);

}  // namespace lyceum
