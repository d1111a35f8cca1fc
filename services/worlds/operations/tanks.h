// Tanks as a service and as a game of the arena.
#pragma once

#include "lyceum/v1/tanks.pb.h"
#include "services/runtime/contest.h"
#include "services/worlds/tanks/field.h"

namespace lyceum::worlds {

ContestKind TankContests();

v1::TankFrame FrameOf(const tanks::Field& field);
v1::TankObservation ObservationOf(const tanks::Field& field, size_t side);

}  // namespace lyceum::worlds
