// What a PDDL tool submits is a job of its key's owner, in this batch. Its request id is the
// batch's name, a slash and a secret, without which the key reads no job.
#pragma once

namespace lyceum::server {

inline constexpr const char* kToolBatch = "pddl-tools";
inline constexpr double kToolJobDays = 1;

}  // namespace lyceum::server
