#include "services/games/operations/conversion.h"

#include <fmt/core.h>

#include "absl/strings/ascii.h"
#include "services/core/input_limits.h"
#include "services/core/scanner.h"
#include "services/core/words.h"
#include "services/games/registry.h"
#include "services/games/training/training.h"
#include "services/runtime/source_cache.h"

namespace lyceum::games {
namespace {

constexpr int kMaxMoves = 10'000;
constexpr size_t kMaxMoveBytes = 200;
constexpr size_t kMaxPositionBytes = kMebibyte;
constexpr double kMaxMoveMilliseconds = 1e9;

std::string_view Bare(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return Trimmed(text);
}

absl::StatusOr<std::shared_ptr<const CompiledModel>> ModelFrom(const v1::Source& source,
                                                               Context& context) {
  constexpr uint64_t kCacheBytes = 128 * kMebibyte;
  constexpr uint64_t kBytesPerStoredByte = 12;  // While it is compiled.
  using Cache = SourceCache<CompiledModel>;
  static Cache& cache = *new Cache(kCacheBytes);  // A worker should not spend time on freeing it.
  if (source.content_case() == v1::Source::CONTENT_NOT_SET) return nullptr;
  return cache.Get(
      source, "model", context, [&](const SourceText& file) -> absl::StatusOr<Cache::Shared> {
        if (!context.FitsInMemory(kBytesPerStoredByte * file.bytes.size())) return nullptr;
        LYCEUM_ASSIGN_OR_RETURN(const Model model, LoadModel(file));
        LYCEUM_ASSIGN_OR_RETURN(const GameEntry* game, FindByName(Games(), "game", model.game));
        LYCEUM_ASSIGN_OR_RETURN(const TrainingEntry* entry, TrainingOf(*game));
        LYCEUM_ASSIGN_OR_RETURN(CompiledModel compiled, Compile(model, *entry));
        return std::make_shared<CompiledModel>(std::move(compiled));
      });
}

void SetBoard(const Board& board, v1::GameState& state) {
  state.set_drawing(board.text);
  for (const std::vector<Cell>& cells : board.rows) {
    v1::GameState::Row& row = *state.add_rows();
    for (const Cell& cell : cells) {
      v1::GameState::Cell& copy = *row.add_cells();
      copy.set_name(cell.name);
      copy.set_piece(cell.piece);
      copy.set_count(static_cast<uint32_t>(cell.count));
    }
  }
}

}  // namespace

v1::GameState ToState(const Position& position, std::optional<Player> viewer,
                      WithRecord with_record) {
  v1::GameState state;
  const std::vector<std::string> players = position.PlayerNames();
  state.mutable_players()->Assign(players.begin(), players.end());
  state.set_position(position.Text(viewer));
  // The record, and another player's moves, would give away what the viewer cannot see.
  const bool hides = viewer && state.position() != position.Text(std::nullopt);
  if (!hides && with_record == WithRecord::kYes) state.set_record(position.RecordText());
  SetBoard(position.Draw(viewer), state);
  if (const std::optional<double> payoff = position.Payoff()) {
    state.set_payoff(*payoff);
    return state;
  }
  state.set_to_move(position.ToMove() == kChance ? "chance"
                                                 : players[static_cast<size_t>(position.ToMove())]);
  state.set_automatic(position.IsAutomatic());
  if (hides && position.ToMove() != viewer) return state;
  for (const LegalMove& move : position.LegalMoves()) {
    v1::GameState::LegalMove& copy = *state.add_legal_moves();
    copy.set_move(move.text);
    copy.set_probability(move.probability);
  }
  return state;
}

absl::StatusOr<OpenGame> Open(const v1::GamePosition& request, bool may_use_tables) {
  LYCEUM_ASSIGN_OR_RETURN(const GameEntry* game, FindByName(Games(), "game", request.game()));
  LYCEUM_ASSIGN_OR_RETURN(
      const OptionValues options,
      OptionValues::Parse(game->description, {request.options().begin(), request.options().end()}));
  if (request.position().size() > kMaxPositionBytes)
    return IllegalPosition("a position may be at most 1 MB");
  LYCEUM_ASSIGN_OR_RETURN(PositionPtr position,
                          game->open({Bare(request.position()), options, may_use_tables}));
  LYCEUM_RETURN_IF_ERROR(PlayAll(request.moves(), *position));
  return OpenGame{game, std::move(position), options};
}

absl::StatusOr<std::string> PlayOne(std::string_view move, Position& position) {
  if (move.size() > kMaxMoveBytes)
    return IllegalMove(fmt::format("a move may be at most {} bytes", kMaxMoveBytes));
  return position.Play(Bare(move));
}

absl::Status PlayAll(const google::protobuf::RepeatedPtrField<std::string>& moves,
                     Position& position) {
  if (moves.size() > kMaxMoves)
    return IllegalMove(fmt::format("a game may have at most {} moves", kMaxMoves));
  for (const std::string& move : moves) LYCEUM_RETURN_IF_ERROR(PlayOne(move, position).status());
  return absl::OkStatus();
}

absl::StatusOr<std::vector<v1::GamePosition>> ReadRecords(const v1::GamePosition& game,
                                                          const v1::Source& file,
                                                          Context& context) {
  LYCEUM_ASSIGN_OR_RETURN(const GameEntry* entry, FindByName(Games(), "game", game.game()));
  LYCEUM_ASSIGN_OR_RETURN(const SourceText text, LoadSource(file, "record", context));
  if (context.stopped()) return std::vector<v1::GamePosition>();
  LYCEUM_ASSIGN_OR_RETURN(const std::vector<Record> records, entry->read_records(text));
  if (std::ranges::all_of(records, [](const Record& each) {
        return each.position.empty() && each.moves.empty();
      })) {
    return BadInput("INVALID_SOURCE", text.name + " holds no game");
  }
  // Each holds a copy of `game`.
  if (!context.FitsInMemory(records.size() * (game.ByteSizeLong() + sizeof game)))
    return std::vector<v1::GamePosition>();
  std::vector<v1::GamePosition> games(records.size(), game);
  for (size_t i = 0; i < records.size(); ++i) {
    if (!records[i].position.empty()) games[i].set_position(records[i].position);
    games[i].mutable_moves()->Assign(records[i].moves.begin(), records[i].moves.end());
  }
  return games;
}

bool HasWorkBudget(const v1::PlayerConfig& config) {
  return config.level() > 0 || config.depth() > 0 || config.nodes() > 0;
}

absl::StatusOr<Contestant> ToContestant(const v1::PlayerConfig& config, const v1::Source& model,
                                        Context& context) {
  if (config.depth() > kMaxDepth)
    return BadInput("INVALID_BUDGET", fmt::format("the depth may be at most {}", kMaxDepth));
  const bool is_a_time = config.time_ms() >= 0 && config.time_ms() <= kMaxMoveMilliseconds;
  if (!is_a_time)
    return BadInput("INVALID_BUDGET", "the time for a move must be between 0 and 10^9 ms");
  Contestant contestant{{{config.algorithm(), config.evaluator()},
                         static_cast<int>(std::min(config.level(), 1000U))}};
  SearchLimits& limits = contestant.settings.search.limits;
  if (config.depth() > 0) limits.depth = static_cast<int>(config.depth());
  if (config.nodes() > 0) limits.nodes = config.nodes();
  if (config.time_ms() > 0) {
    contestant.time_per_move = Seconds(config.time_ms() / 1000);
  } else if (!HasWorkBudget(config)) {
    contestant.time_per_move = Seconds(kDefaultMoveSeconds);
  }
  LYCEUM_ASSIGN_OR_RETURN(contestant.settings.search.model, ModelFrom(model, context));
  return contestant;
}

}  // namespace lyceum::games
