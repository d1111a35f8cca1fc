// The parameters that the game commands share, and the messages that they stand for.
#pragma once

#include "clients/cli/command.h"
#include "lyceum/v1/games.pb.h"

namespace lyceum::cli {

using Parameters = std::vector<Parameter>;

// GAME and --option.
Parameters GameParameters();
// Those, and a position with moves.
Parameters PositionParameters();
Parameters PlayerParameters();
Parameter GameModelParameter();
Parameter PositionsFile();
Parameters operator+(Parameters first, const Parameters& second);

absl::StatusOr<std::vector<std::string>> ReadLines(const std::string& path, Session& session);
absl::StatusOr<v1::GamePosition> ReadPosition(const Arguments& arguments, Session& session);
// One for each line of --positions, or else the one position.
absl::StatusOr<std::vector<v1::GamePosition>> ReadPositions(const Arguments& arguments,
                                                            Session& session);
absl::StatusOr<v1::PlayerConfig> ReadPlayer(const Arguments& arguments);
// Sets the source that `field` returns, if there is a --model.
absl::Status ReadModel(const Arguments& arguments, Session& session,
                       const std::function<v1::Source*()>& field);
// A player's arguments from one word, such as "algorithm=mcts,nodes=1000".
absl::StatusOr<Arguments> ReadSettings(const Arguments& arguments, const std::string& flag);

// "x wins", with the payoff where it is not just that.
std::string SpellResult(const v1::GameState& finished);

Command PlayCommand();
Command MatchCommand();
Command ReviewCommand();
Command ReplayCommand();
Command TrainGameCommand();
Command GameModelCommand();
Command UploadGameModelCommand();

}  // namespace lyceum::cli
