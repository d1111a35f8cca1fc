#include "clients/cli/gtp_game.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "services/core/context.h"

namespace lyceum::cli {
namespace {

// It resigns below this value, if the search was long enough to tell and the opening is over.
constexpr double kHopeless = -0.92;
constexpr uint64_t kNodesToResign = 100'000;

// In SGF that GameService wrote, which has no free text.
std::string ValueOf(const std::string& sgf, const std::string& property) {
  const size_t start = sgf.find(property + "[") + property.size() + 1;
  return sgf.substr(start, sgf.find(']', start) - start);
}

}  // namespace

v1::GamePosition GtpGame::At(const std::string& sgf) const {
  v1::GamePosition position = request_.position();
  position.set_position(sgf);
  return position;
}

// The protocol lets either colour move at any time, even after two passes.
v1::GamePosition GtpGame::WithTurn(GoColor color) const {
  const std::string& sgf = state_.position();
  return At(fmt::format("{};PL[{}])", sgf.substr(0, sgf.size() - 1),
                        color == GoColor::kBlack ? 'B' : 'W'));
}

absl::StatusOr<v1::GameState> GtpGame::Describe(const v1::GamePosition& position) {
  v1::DescribeRequest request;
  *request.mutable_position() = position;
  v1::GameState state;
  LYCEUM_RETURN_IF_ERROR(session_.Call(request, state));
  return state;
}

absl::Status GtpGame::MoveTo(const v1::GamePosition& position) {
  LYCEUM_ASSIGN_OR_RETURN(state_, Describe(position));
  return absl::OkStatus();
}

std::string GtpGame::Komi() const { return ValueOf(state_.position(), "KM"); }

absl::Status GtpGame::Start(const std::string& sgf, size_t stop) {
  LYCEUM_RETURN_IF_ERROR(MoveTo(At(sgf)));
  request_.mutable_position()->mutable_options()->erase("handicap");
  left_ = {main_, main_};
  earlier_.clear();
  // After the parenthesis and the root, there is a node for each move.
  const std::vector<std::string> nodes = absl::StrSplit(state_.position(), ';');
  for (size_t move = 1; move + 1 < nodes.size() && !nodes[move + 1].starts_with("PL"); ++move) {
    const std::string before =
        fmt::format("{};PL[{}])", absl::StrJoin(nodes.begin(), nodes.begin() + move + 1, ";"),
                    nodes[move + 1][0]);
    if (move >= stop) return MoveTo(At(before));
    earlier_.push_back(before);
  }
  return absl::OkStatus();
}

absl::Status GtpGame::Clear(int size, const std::string& properties) {
  return Start(fmt::format("(;SZ[{}]KM[{}]{})", size, Komi(), properties));
}

absl::Status GtpGame::PlaceHandicap(std::span<const std::string> vertices) {
  v1::GamePosition position = WithTurn(GoColor::kBlack);
  for (const std::string& vertex : vertices) position.add_moves("B " + vertex);
  LYCEUM_ASSIGN_OR_RETURN(const v1::GameState played, Describe(position));
  const std::string& sgf = played.position();
  if (absl::StrContains(sgf, "[]")) return BadInput("USAGE", "a pass is no stone");
  const size_t moves = sgf.find(";B[");
  const std::string points = absl::StrReplaceAll(sgf.substr(moves), {{";B", ""}, {")", ""}});
  return Clear(state_.rows_size(), fmt::format("HA[{}]AB{}", vertices.size(), points));
}

absl::Status GtpGame::SetKomi(double komi) {
  const auto changed = [from = fmt::format("KM[{}]", Komi()), komi](const std::string& sgf) {
    return absl::StrReplaceAll(sgf, {{from, fmt::format("KM[{}]", komi)}});
  };
  LYCEUM_RETURN_IF_ERROR(MoveTo(At(changed(state_.position()))));
  std::ranges::transform(earlier_, earlier_.begin(), changed);
  return absl::OkStatus();
}

absl::Status GtpGame::Play(GoColor color, const std::string& vertex) {
  v1::GamePosition position = WithTurn(color);
  position.add_moves(vertex);
  std::string before = state_.position();
  LYCEUM_RETURN_IF_ERROR(MoveTo(position));
  earlier_.push_back(std::move(before));
  return absl::OkStatus();
}

absl::Status GtpGame::Undo() {
  if (earlier_.empty()) return BadInput("USAGE", "cannot undo");
  LYCEUM_RETURN_IF_ERROR(MoveTo(At(earlier_.back())));
  earlier_.pop_back();
  return absl::OkStatus();
}

void GtpGame::SetTime(Allowance main, Allowance overtime) {
  // Overtime without stones stands for no limit.
  const bool is_unlimited = overtime.seconds > 0 && overtime.stones == 0;
  main_ = is_unlimited ? Allowance() : (main.seconds > 0 ? main : overtime);
  overtime_ = is_unlimited ? Allowance() : overtime;
  left_ = {main_, main_};
}

std::optional<double> GtpGame::SecondsFor(GoColor color) const {
  constexpr double kSafety = 0.85;
  constexpr double kLeastSeconds = 0.01;
  const Allowance& left = left_[static_cast<size_t>(color)];
  if (main_.seconds == 0 && left.seconds == 0) return std::nullopt;
  const double moves_left = 10 + static_cast<double>(PointsWith("").size()) / 3;
  const double in_overtime = overtime_.stones > 0 ? overtime_.seconds / overtime_.stones : 0;
  const double share = left.stones > 0 ? left.seconds / left.stones
                                       : std::max(left.seconds / moves_left, in_overtime);
  return std::max(kSafety * share, kLeastSeconds);
}

absl::StatusOr<std::string> GtpGame::Choose(GoColor color) {
  const Clock::time_point start = Clock::now();
  v1::ChooseMoveRequest request = request_;
  *request.mutable_position() = WithTurn(color);
  const double given_ms = request.player().time_ms();
  if (const std::optional<double> seconds = SecondsFor(color);
      seconds && (given_ms == 0 || 1000 * *seconds < given_ms)) {
    request.mutable_player()->set_time_ms(1000 * *seconds);
  }
  v1::ChooseMoveResponse reply;
  LYCEUM_RETURN_IF_ERROR(session_.Call(request, reply));
  // Not every controller sends time_left.
  if (Allowance& left = left_[static_cast<size_t>(color)]; left.seconds > 0) {
    left.seconds -= SecondsSince(start);
    const bool ends_period = left.stones == 1;
    left.stones = std::max(left.stones - 1, 0);
    if (left.seconds <= 0 || ends_period) left = overtime_;
  }
  const auto area = static_cast<size_t>(state_.rows_size()) * state_.rows_size();
  if (may_resign_ && reply.value() < kHopeless && reply.nodes() >= kNodesToResign &&
      3 * PointsWith("").size() < 2 * area) {
    return "resign";
  }
  return reply.move().empty() ? "pass" : reply.move();
}

absl::StatusOr<v1::FindDeadStonesResponse> GtpGame::Count() {
  v1::FindDeadStonesRequest request;
  *request.mutable_position() = At(state_.position());
  v1::FindDeadStonesResponse reply;
  LYCEUM_RETURN_IF_ERROR(session_.Call(request, reply));
  return reply;
}

std::vector<std::string> GtpGame::PointsWith(const std::string& piece) const {
  std::vector<std::string> names;
  for (const v1::GameState::Row& row : state_.rows()) {
    for (const v1::GameState::Cell& cell : row.cells()) {
      if (cell.piece() == piece) names.push_back(cell.name());
    }
  }
  return names;
}

}  // namespace lyceum::cli
