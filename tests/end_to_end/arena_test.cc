#include <fmt/core.h>
#include <gmock/gmock.h>
#include <google/protobuf/text_format.h>

#include <csignal>
#include <thread>

#include "lyceum/v1/admin.pb.h"
#include "tests/support/swiss_storm.h"
#include "tests/support/test_server.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;

class ArenaTest : public testing::Test {
 protected:
  // As the user, or else as the admin. Requests are in protobuf's text form.
  template <typename Reply, typename Request>
  absl::StatusOr<Reply> Try(const std::string& user, const std::string& text) {
    Request request;
    if (!google::protobuf::TextFormat::ParseFromString(text, &request))
      throw std::runtime_error(text);
    if (!user.empty() && !tokens_.contains(user))
      tokens_[user] =
          Must(Try<v1::IssuedToken, v1::CreateUserRequest>("", fmt::format("user: '{}'", user)))
              .token();
    return server_.Call<Reply>(request, user.empty() ? CallOptions() : CallOptions{tokens_[user]});
  }

  absl::Status Create(const std::string& fields, const std::string& user = "") {
    return Try<v1::Tournament, v1::CreateTournamentRequest>(
               user, fmt::format("tournament {{ name: 'cup' {} }}", fields))
        .status();
  }
  absl::Status Enter(const std::string& user, const std::string& bot = "") {
    return Try<v1::Entrant, v1::EnterRequest>(user, fmt::format("{} bot: '{}'", kCup, bot))
        .status();
  }
  void Duel(const std::string& fields) {
    ASSERT_TRUE(Create("starts_with: 2 plain_start: true seed: 1 " + fields).ok());
    ASSERT_TRUE(Enter("ada").ok() && Enter("bob").ok());
    first_ = Games()[0].sides(0).entrant();
    second_ = Games()[0].sides(1).entrant();
  }
  v1::Notice Next(const std::string& user) {
    return Must(Try<v1::Notice, v1::AttendRequest>(user, kCup));
  }
  absl::Status Move(const std::string& user, const v1::Notice& notice, const std::string& move) {
    return Try<v1::MoveResponse, v1::MoveRequest>(
               user, fmt::format("turn: '{}' move: '{}'", notice.turn().id(), move))
        .status();
  }
  void Resign(const std::string& user) {
    Must(Try<v1::MoveResponse, v1::MoveRequest>(
        user, fmt::format("turn: '{}' resign: true", Next(user).turn().id())));
  }
  absl::Status Withdraw(const std::string& user, const std::string& entrant = "") {
    return Try<v1::Entrant, v1::WithdrawRequest>(user,
                                                 fmt::format("{} entrant: '{}'", kCup, entrant))
        .status();
  }
  std::vector<v1::ArenaGame> Games() {
    const auto page = Must(Try<v1::ListArenaGamesResponse, v1::ListArenaGamesRequest>(
        "", fmt::format("{} include_records: true", kCup)));
    return {page.games().begin(), page.games().end()};
  }
  absl::StatusOr<v1::GetReplayResponse> Replay(const std::string& user) {
    return Try<v1::GetReplayResponse, v1::GetReplayRequest>(user, fmt::format("{} game: 1", kCup));
  }
  v1::Standings Standings() { return Must(Try<v1::Standings, v1::GetStandingsRequest>("", kCup)); }
  Finished Shell(const std::string& script) {
    return RunProgram({"bash", "-ec", script}, server_.ClientVariables());
  }

  static constexpr const char* kCup = "tournament: 'cup'";
  TestServer server_{{"--workers", "1"}};
  std::map<std::string, std::string> tokens_;
  std::string first_;
  std::string second_;
};

TEST_F(ArenaTest, RefereesAGameAndKeepsItsReplay) {
  Duel("game { game: 'tictactoe' }");
  const v1::Notice opening = Next(first_);
  EXPECT_EQ(ReasonOf(Move(second_, opening, "a1")), "STALE_TURN");
  EXPECT_EQ(ReasonOf(Move(first_, opening, "z9")), "ILLEGAL_MOVE");
  EXPECT_EQ(Next(first_).turn().id(), opening.turn().id());
  bool is_first = false;
  for (const char* const move : {"a1", "a2", "b1", "b2", "c1"}) {
    const std::string& user = (is_first = !is_first) ? first_ : second_;
    ASSERT_TRUE(Move(user, Next(user), move).ok());
  }
  EXPECT_EQ(ReasonOf(Move(first_, opening, "c3")), "STALE_TURN");
  EXPECT_EQ(Next(second_).turn().game().number(), 2);
  EXPECT_EQ(Standings().rows(0).entrant(), first_);
  EXPECT_EQ(Standings().rows(0).points(), 1);
  const v1::GetReplayResponse replay = Must(Replay("eve"));
  ASSERT_EQ(replay.frames_size(), 6);
  EXPECT_EQ(replay.frames(5).view().board().position(), "xxx/oo./...");
}

TEST_F(ArenaTest, KeepsTheSeedsSecretUntilTheEnd) {
  Duel("game { game: 'backgammon' }");
  EXPECT_FALSE(Standings().tournament().has_seed() || Games()[0].has_seed() ||
               Must(Replay("")).game().has_seed());
  const auto listed = Must(Try<v1::ListTournamentsResponse, v1::ListTournamentsRequest>("", ""));
  EXPECT_FALSE(listed.tournaments(0).has_seed());
  EXPECT_EQ(ReasonOf(Try<v1::Tournament, v1::StopTournamentRequest>("ada", kCup).status()),
            "ROLE_TOO_LOW");
  EXPECT_EQ(Must(Try<v1::Tournament, v1::StopTournamentRequest>("", kCup)).seed(), 1);
  EXPECT_TRUE(Eventually([&] { return Next("ada").state() == v1::Tournament::STATE_STOPPED; }));
}

TEST_F(ArenaTest, ShowsADominoPlayerOnlyTheirOwnTiles) {
  ASSERT_TRUE(
      Create("game { game: 'dominoes' } starts_with: 1 entrants { built_in { level: 1 } }").ok());
  ASSERT_TRUE(Enter("ada").ok());
  const v1::View view = Next("ada").turn().view();
  EXPECT_THAT(view.position().moves(), testing::IsEmpty());
  EXPECT_EQ(view.board().record(), "");
  ASSERT_TRUE(Eventually([&] { return ReasonOf(Replay("ada").status()) == "GAME_HAS_SECRETS"; }));
  v1::DescribeRequest whole;
  v1::GetReplayResponse replay;
  ASSERT_TRUE(Eventually([&] {
    return (replay = Must(Replay(""))).frames().rbegin()->view().board().to_move() ==
           view.board().to_move();
  }));
  whole.mutable_position()->set_game("dominoes");
  for (int i = 1; i < replay.frames_size(); ++i)
    whole.mutable_position()->add_moves(replay.frames(i).move());
  EXPECT_NE(Must(server_.Call<v1::GameState>(whole)).position(), view.board().position());
  EXPECT_EQ(view.position().position(), view.board().position());
}

TEST_F(ArenaTest, NamesTheReasonOfEachForfeitOnTime) {
  Duel("game { game: 'connect4' } move_seconds: 0.3 bank_seconds: 0");
  ASSERT_TRUE(Move(first_, Next(first_), "4").ok());
  Next(second_);
  ASSERT_TRUE(Eventually([&] { return Standings().finished_games() == 2; }));
  EXPECT_EQ(Games()[0].sides(1).forfeit(), v1::ArenaGame::FORFEIT_TIME);
  EXPECT_EQ(Games()[1].sides(0).forfeit(), v1::ArenaGame::FORFEIT_ABSENT);
  EXPECT_EQ(Standings().rows(0).points(), 2);
}

TEST_F(ArenaTest, ChargesTheBankButNotForAServerThatStoodStill) {
  Duel("game { game: 'connect4' } move_seconds: 0.05 bank_seconds: 1");
  const v1::Notice turn = Next(first_);
  std::this_thread::sleep_for(std::chrono::milliseconds(150));
  kill(server_.process().pid(), SIGSTOP);
  std::this_thread::sleep_for(std::chrono::milliseconds(1200));
  kill(server_.process().pid(), SIGCONT);
  ASSERT_TRUE(Move(first_, turn, "4").ok());
  EXPECT_GT(Next(second_).turn().game().sides(0).overtime_seconds(), 0);
}

TEST_F(ArenaTest, RefusesWhatCannotBePlayed) {
  EXPECT_EQ(ReasonOf(Create("game { game: 'connect4' } entrants { built_in { level: 99 } }")),
            "INVALID_LEVEL");
  EXPECT_THAT(
      Create("game { game: 'go' } entrants { built_in { level: 1 algorithm: 'mtcs' } }").ToString(),
      HasSubstr("mcts"));
  EXPECT_EQ(ReasonOf(Create("game { game: 'connect4' } format: FORMAT_MELEE")), "INVALID_OPTION");
  EXPECT_EQ(ReasonOf(Create("game { game: 'connect4' } starts_with: 0")), "TOO_FEW_ENTRANTS");
  ASSERT_TRUE(Create("game { game: 'connect4' } rounds: 500", "ada").ok());
  EXPECT_EQ(ReasonOf(Create("game { game: 'connect4' }")), "NAME_TAKEN");
  EXPECT_EQ(ReasonOf(Try<v1::Notice, v1::AttendRequest>("bob", kCup).status()), "NOT_ENTERED");
  ASSERT_TRUE(Enter("bob", "one").ok() && Enter("ada").ok());
  EXPECT_EQ(ReasonOf(Enter("bob", "two")), "ALREADY_ENTERED");
  EXPECT_EQ(ReasonOf(Enter("eve")), "TOURNAMENT_FULL");
}

TEST_F(ArenaTest, ForgetsTheNameOfARemovedUser) {
  Duel("game { game: 'connect4' }");
  Resign(first_);
  Next(second_);
  EXPECT_THAT(Games()[0].record(),
              testing::StartsWith(fmt::format(
                  "# cup, round 1, game 1: {} 0 (forfeit resigned), {} 1\n", first_, second_)));
  Must(Try<v1::User, v1::DeleteUserRequest>("", "user: 'ada'"));
  EXPECT_THAT(Standings().DebugString() + Games()[0].DebugString(), testing::Not(HasSubstr("ada")));
}

TEST_F(ArenaTest, PdnNamesThePlayersAndTheResultOfAForfeit) {
  ASSERT_TRUE(Create(R"(game { game: 'checkers' } starts_with: 1
                        entrants { name: '*a\\b"' built_in { level: 1 } })")
                  .ok());
  ASSERT_TRUE(Enter("ada").ok());
  Resign("ada");
  Resign("ada");
  ASSERT_TRUE(Eventually([&] { return Standings().finished_games() == 2; }));
  const v1::ArenaGame game = Games()[Games()[0].sides(0).entrant() == "ada" ? 0 : 1];
  for (const char* const tag : {R"([Event "cup"])", R"([Round "1"])", R"([Black "ada"])",
                                R"([White "[*a\\b\"]"])", R"([Result "0-1"])"})
    EXPECT_THAT(game.record(), HasSubstr(tag));
  EXPECT_THAT(game.record(), testing::EndsWith(" 0-1\n"));
  EXPECT_EQ(Shell("lyceum arena games cup --records | lyceum game replay checkers - | wc -l").out,
            "2\n");
}

TEST_F(ArenaTest, SgfNamesThePlayersAndTheKindOfForfeit) {
  ASSERT_TRUE(Create("game { game: 'go' } format: FORMAT_GAUNTLET highest_level: 1 starts_with: 1 "
                     "plain_start: true")
                  .ok());
  ASSERT_TRUE(Enter("ada").ok());
  Resign("ada");
  const v1::Notice turn = Next("ada");
  for (const bool is_last : {false, false, true})
    EXPECT_EQ(MessageOf(Move("ada", turn, "z99")).starts_with("the game is lost"), is_last);
  ASSERT_TRUE(Eventually([&] { return Standings().finished_games() == 2; }));
  EXPECT_THAT(Games()[0].record(), HasSubstr(R"(EV[cup]RO[1]GN[1]PB[ada]PW[[level 1\]]RE[W+R])"));
  EXPECT_THAT(Games()[1].record(), HasSubstr("PW[ada]RE[B+F]"));
}

TEST_F(ArenaTest, TellsALateMoverThatTimeRanOut) {
  Duel("game { game: 'go' } move_seconds: 1 bank_seconds: 0");
  const v1::Notice turn = Next(first_);
  ASSERT_TRUE(Eventually([&] { return Standings().finished_games() == 1; }));
  EXPECT_THAT(MessageOf(Move(first_, turn, "pass")), HasSubstr("time ran out"));
  EXPECT_THAT(MessageOf(Move(second_, turn, "pass")), HasSubstr("not yours"));
  EXPECT_THAT(Games()[0].record(), HasSubstr("RE[W+T]"));
}

TEST_F(ArenaTest, AGameHasBegunOnceAClockRuns) {
  Duel("game { game: 'connect4' }");
  EXPECT_TRUE(Eventually([&] { return Games()[0].begun(); }));
  EXPECT_EQ(Games()[0].plies(), 0);
  EXPECT_FALSE(Games()[1].begun());
}

TEST_F(ArenaTest, AnEntryCanBeWithdrawnUntilTheStart) {
  ASSERT_TRUE(Create("game { game: 'connect4' } entrants { built_in { level: 1 } }", "own").ok());
  for (const char* const user : {"ada", "bob", "cy", "dee", "eve"})
    ASSERT_TRUE(Enter(user, "mine").ok());
  EXPECT_EQ(ReasonOf(Withdraw("ada", "bob/mine")), "ROLE_TOO_LOW");
  EXPECT_EQ(ReasonOf(Withdraw("own", "level 1")), "INVALID_OPTION");
  EXPECT_TRUE(Withdraw("ada").ok() && Withdraw("own", "bob/mine").ok());
  EXPECT_THAT(MessageOf(Withdraw("ada")), HasSubstr("you have no entry"));
  EXPECT_EQ(Shell("lyceum arena withdraw cup --entrant cy/mine").out, "cy/mine\n");
  Must(Try<v1::User, v1::DeleteUserRequest>("", "user: 'dee'"));
  const auto started = Must(Try<v1::Tournament, v1::StartTournamentRequest>("", kCup));
  ASSERT_EQ(started.entrants_size(), 2);
  EXPECT_EQ(started.entrants(1).name(), "eve/mine");
  EXPECT_EQ(ReasonOf(Withdraw("eve")), "TOURNAMENT_CLOSED");
  EXPECT_THAT(MessageOf(Try<v1::Notice, v1::AttendRequest>("eve", kCup).status()),
              HasSubstr("you have entered as 'eve/mine'"));
}

TEST_F(ArenaTest, RefusesATournamentThatCouldNeverStart) {
  const std::string melee =
      "game { game: 'tanks' } format: FORMAT_MELEE entrants { built_in { algorithm: 'rammer' } } ";
  EXPECT_THAT(MessageOf(Create(melee + "starts_with: 10")), HasSubstr("never start"));
  EXPECT_THAT(MessageOf(Create("game { game: 'go' } starts_with: 33", "ada")),
              HasSubstr("1056 games"));
  ASSERT_TRUE(Create(melee).ok());
  for (int bot = 0; bot < 9; ++bot) ASSERT_TRUE(Enter("", std::to_string(bot)).ok());
  EXPECT_EQ(MessageOf(Enter("ada")),
            "a melee of tanks has room for 10 entrants, built-in players included");
}

TEST_F(ArenaTest, NamesTheTournamentsThatFillAQuota) {
  for (int i = 0; i < 10; ++i)
    Must(Try<v1::Tournament, v1::CreateTournamentRequest>(
        "ada", fmt::format("tournament {{ name: 't{}' game {{ game: 'connect4' }} }}", i)));
  EXPECT_THAT(MessageOf(Create("game { game: 'connect4' }", "ada")),
              HasSubstr("t0, t1, t2, t3, t4, t5, t6, t7, t8, t9"));
}

TEST_F(ArenaTest, AFilterThatNamesNothingIsAnError) {
  Shell(
      "lyceum arena create tictactoe --name cup --starts-with 0 --player 1 --player 2 --player 3");
  EXPECT_EQ(Shell("lyceum arena games cup --entrant 'level 3' | grep -c 'level 3'").out, "4\n");
  EXPECT_EQ(Shell("lyceum arena games cup --game 6 | cut -f1").out, "game\n6\n6\n");
  for (const char* const filter : {"--entrant nobody", "--game 99"}) {
    const Finished run = Shell(fmt::format("lyceum arena games cup {} || echo $?", filter));
    EXPECT_EQ(run.out, "2\n");
    EXPECT_THAT(run.err, HasSubstr("'cup' has no "));
  }
}

TEST_F(ArenaTest, RatingsRecoverTheOrderOfTheLevels) {
  const Finished run = Shell(
      "lyceum arena create connect4 --name cup --rounds 20 --seed 3 --starts-with 0 --player "
      "level=3 "
      "--player level=1 --player level=5; lyceum arena standings cup --wait --csv | cut -d, -f2,4");
  EXPECT_EQ(run.out, "cup\nentrant,games\n[level 5],80\n[level 3],80\n[level 1],80\n") << run.err;
  const v1::Standings standings = Standings();
  EXPECT_GT(standings.rows(0).rating(), standings.rows(1).rating());
  EXPECT_GT(standings.rows(1).rating(), standings.rows(2).rating());
}

TEST_F(ArenaTest, EveryGameIsPlayedAndItsRecordsCanBeReadBack) {
  for (const char* const game :
       {"tictactoe", "connect4", "checkers", "backgammon", "go", "dominoes", "pacman"}) {
    const Finished run =
        Shell(fmt::format("set -o pipefail; name=$(lyceum arena create {0} --starts-with 0 --seed "
                          "1 --player nodes=20 --player nodes=30);"
                          "lyceum arena standings $name --wait >&2; lyceum arena games $name | cut "
                          "-f7 | sort -u | xargs;"
                          "lyceum arena games $name --records | lyceum game replay {0} - | wc -l; "
                          "lyceum arena delete $name >&2",
                          game));
    EXPECT_EQ(run.out, game == std::string("pacman") ? "forfeit\n4\n" : "forfeit\n2\n")
        << game << run.err;
  }
  EXPECT_EQ(Shell("lyceum arena list").out, "");
}

TEST_F(ArenaTest, ABackupHoldsTournamentsAndTheirGames) {
  const Scratch scratch;
  const std::string file = scratch.path() / "backup";
  const std::string show = "lyceum arena standings cup --wait; lyceum arena games cup --records";
  const Finished before =
      Shell(fmt::format("lyceum arena create checkers --name cup --starts-with 0 --player level=1 "
                        "--player level=2 >&2; {}; lyceum admin backup --out {} >&2",
                        show, file));
  const TestServer other;
  const Finished after =
      RunProgram({"bash", "-ec", fmt::format("lyceum admin restore {} >&2; {}", file, show)},
                 other.ClientVariables());
  EXPECT_THAT(before.out, HasSubstr("[level 2]"));
  EXPECT_EQ(after.out, before.out) << after.err;
}

class ArenaStoreTest : public testing::TestWithParam<Store> {};
LYCEUM_ON_EACH_STORE(ArenaStoreTest);

TEST_P(ArenaStoreTest, ASwissTournamentSurvivesDropsAndAKill) {
  const SwissAftermath after = Weather(SwissStorm{
      .store = GetParam(), .bots = 9, .rounds = 4, .dropping = 3, .thinking_seconds = 0.002});
  EXPECT_EQ(after.standings.tournament().state(), v1::Tournament::STATE_FINISHED);
  EXPECT_EQ(after.standings.finished_games(), 40);
  EXPECT_EQ(after.results_retracted, 0);
  double points = 0;
  for (const v1::Standings::Row& row : after.standings.rows()) {
    points += row.points();
    EXPECT_EQ(row.forfeits(), 0);
  }
  EXPECT_EQ(points, 40);
}

}  // namespace
}  // namespace lyceum::test
