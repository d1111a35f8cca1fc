// GameService and GameTrainingService.
#pragma once

#include "lyceum/v1/game_training.pb.h"
#include "lyceum/v1/games.pb.h"
#include "services/runtime/registry.h"

namespace lyceum::games {

absl::StatusOr<v1::ChooseMoveResponse> ChooseMoveOperation(const v1::ChooseMoveRequest& request,
                                                           Context& context);
Cost CostOfChoosing(const v1::ChooseMoveRequest& request, uint64_t source_bytes);

absl::StatusOr<v1::GameState> DescribeOperation(const v1::DescribeRequest& request,
                                                Context& context);
absl::StatusOr<v1::GameState> ApplyOperation(const v1::ApplyRequest& request, Context& context);
absl::StatusOr<v1::ReplayResponse> ReplayOperation(const v1::ReplayRequest& request,
                                                   Context& context);
absl::StatusOr<v1::PerftResponse> PerftOperation(const v1::PerftRequest& request, Context& context);
absl::StatusOr<v1::ListGamesResponse> ListGamesOperation(const v1::ListGamesRequest& request,
                                                         Context& context);

absl::StatusOr<v1::SolveGameResponse> SolveOperation(const v1::SolveGameRequest& request,
                                                     Context& context);
absl::StatusOr<v1::ReviewResponse> ReviewOperation(const v1::ReviewRequest& request,
                                                   Context& context);
absl::StatusOr<v1::PlayMatchResponse> MatchOperation(const v1::PlayMatchRequest& request,
                                                     Context& context);

absl::StatusOr<v1::TrainGameResponse> TrainOperation(const v1::TrainGameRequest& request,
                                                     Context& context);
absl::StatusOr<v1::DescribeGameModelResponse> DescribeModelOperation(
    const v1::DescribeGameModelRequest& request, Context& context);

void Register(Registry& registry);

}  // namespace lyceum::games
