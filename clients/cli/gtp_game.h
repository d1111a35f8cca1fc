// The game that a Go Text Protocol session is about. It is kept as the SGF that GameService
// writes, so the rules stay there.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "clients/cli/game_requests.h"
#include "lyceum/v1/prediction.pb.h"

namespace lyceum::cli {

enum class GoColor : uint8_t { kBlack, kWhite };

class GtpGame {
 public:
  // `request` has the player and the game's options.
  GtpGame(v1::ChooseMoveRequest request, bool may_resign, Session& session)
      : request_(std::move(request)), may_resign_(may_resign), session_(session) {}

  const v1::GameState& state() const { return state_; }
  std::string Komi() const;

  // A new game from SGF, up to but not including move `stop`. Nothing changes if it is refused.
  absl::Status Start(const std::string& sgf, size_t stop = SIZE_MAX);
  // An empty board with the same komi, and any further SGF properties.
  absl::Status Clear(int size, const std::string& properties = "");
  // At least two, on an empty board.
  absl::Status PlaceHandicap(std::span<const std::string> vertices);
  absl::Status SetKomi(double komi);

  absl::Status Play(GoColor color, const std::string& vertex);
  absl::Status Undo();
  // A vertex, "pass" or "resign". It is not played.
  absl::StatusOr<std::string> Choose(GoColor color);
  absl::StatusOr<v1::FindDeadStonesResponse> Count();
  // The names of the points that hold `piece`.
  std::vector<std::string> PointsWith(const std::string& piece) const;

  // Seconds for the next `stones` moves, or with no stones for the rest of the game.
  struct Allowance {
    double seconds = 0;
    int stones = 0;
  };
  void SetTime(Allowance main, Allowance overtime);
  void SetTimeLeft(GoColor color, Allowance left) { left_[static_cast<size_t>(color)] = left; }

 private:
  v1::GamePosition At(const std::string& sgf) const;
  v1::GamePosition WithTurn(GoColor color) const;
  absl::StatusOr<v1::GameState> Describe(const v1::GamePosition& position);
  absl::Status MoveTo(const v1::GamePosition& position);
  std::optional<double> SecondsFor(GoColor color) const;

  v1::ChooseMoveRequest request_;
  bool may_resign_;
  Session& session_;
  v1::GameState state_;
  std::vector<std::string> earlier_;  // The position before each move.
  Allowance main_;
  Allowance overtime_;
  std::array<Allowance, 2> left_;
};

}  // namespace lyceum::cli
