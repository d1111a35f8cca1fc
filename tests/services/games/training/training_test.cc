#include "services/games/training/training.h"

#include <gmock/gmock.h>

#include "services/games/position_of.h"
#include "services/games/training/update_rule.h"
#include "tests/services/games/training/noughts.h"
#include "tests/support/scratch.h"

namespace lyceum::games {
namespace {

using test::Must;
using testing::HasSubstr;

const GameEntry& Entry() {
  static const GameEntry entry = EntryFor<TicTacToe, OpenLines, NetworkEvaluator<Noughts>>();
  return entry;
}

absl::StatusOr<Model> Trained(OptionTexts options, Context::Options limits = {},
                              std::optional<Model> resumed = {}) {
  if (!resumed) options.insert({{"games", "40"}, {"curve-points", "0"}, {"layers", "64"}});
  Context context(std::move(limits));
  const OptionValues none;
  return Train(Entry(), {.start = {"", none}, .options = options, .resumed = std::move(resumed)},
               context);
}

MatchResult AgainstPerfectPlay(const Model& model) {
  const auto compiled = std::make_shared<CompiledModel>(Must(Compile(model, *Entry().training)));
  const Contestant learnt{{{.limits = {.depth = 1}, .model = compiled}}};
  Context context;
  return Must(
      PlayMatch(Entry(), *Must(Entry().open({"", {}})), {learnt, {{.level = 4}}}, 5, 1, context));
}

TEST(Training, SelfPlayLearnsToHoldPerfectPlayToADraw) {
  EXPECT_GT(AgainstPerfectPlay(Must(Trained({{"games", "1"}}))).losses, 0);
  const Model model =
      Must(Trained({{"games", "12000"}, {"rate", "0.03"}, {"random", "0.3"}, {"batch", "32"}}));
  EXPECT_EQ(AgainstPerfectPlay(model).losses, 0);
}

TEST(Training, OnlineUpdatesLearnTheSame) {
  const Model model =
      Must(Trained({{"games", "10000"}, {"update", "online"}, {"rate", "0.3"}, {"random", "0.3"}}));
  EXPECT_EQ(AgainstPerfectPlay(model).losses, 0);
}

TEST(Training, ALambdaReturnMixesWhatFollowsAndIsCutWhereAMoveExplored) {
  const auto wins = [](std::vector<Backup> turns, float discount) {
    std::vector<float> chances;
    for (const Chances& each : LambdaReturns(turns, {0, 1}, {0.5, 0.5}, 0.5, discount))
      chances.push_back(each[1]);
    return chances;
  };
  using testing::ElementsAre;
  const Backup last{{0, 1}, false};
  // (1 - lambda) * (0.25 + lambda * 0.5) + lambda^2 * 1
  EXPECT_THAT(wins({{{0.75, 0.25}, false}, {{0.5, 0.5}, false}, last}, 1),
              ElementsAre(0.5, 0.75, 1));
  EXPECT_THAT(wins({{{0.75, 0.25}, false}, {{0.5, 0.5}, true}, last}, 1),
              ElementsAre(0.375, 0.5, 1));
  EXPECT_THAT(wins({last}, 0.5), ElementsAre(0.75));
}

TEST(Training, TheSeedDecidesTheModelAndThreadsDoNot) {
  const OptionTexts options = {{"look-ahead", "2"}, {"endgames", "0.5"}};
  const std::string bytes = SaveModel(Must(Trained(options, {.seed = 5})));
  EXPECT_EQ(SaveModel(Must(Trained(options, {.seed = 5, .threads = 3}))), bytes);
  EXPECT_FALSE(std::ranges::equal(Must(Trained(options, {.seed = 6})).networks[0].parameters(),
                                  Must(LoadModel({"", bytes})).networks[0].parameters()));
  EXPECT_EQ(Must(Trained({{"update", "online"}}, {.threads = 3})).games, 40);
}

TEST(Training, AStoppedRunIsResumedWhereItWas) {
  const OptionTexts options = {{"update", "online"}, {"curve-points", "4"}, {"curve-pairs", "2"}};
  const Model half = Must(LoadModel({"", SaveModel(Must(Trained(options, {.work = 20})))}));
  EXPECT_EQ(half.games, 20);
  EXPECT_EQ(half.curve.size(), 2);
  const Model whole = Must(Trained({}, {}, half));
  EXPECT_EQ(whole.curve.size(), 4);
  EXPECT_EQ(SaveModel(whole), SaveModel(Must(Trained(options))));
  EXPECT_THAT(MessageOf(Trained({}, {}, whole).status()), HasSubstr("40 games already"));
  EXPECT_THAT(MessageOf(Trained({{"layers", "8"}}, {}, half).status()), HasSubstr("its layers"));
}

TEST(Training, WhatCannotBeTrainedIsRefused) {
  for (const auto& [name, value] : OptionTexts{{"layers", ""}, {"lambda", "2"}, {"games", "0"}})
    EXPECT_EQ(ReasonOf(Trained({{name, value}}).status()), "INVALID_OPTION") << name;
  EXPECT_TRUE(Must(Trained({}, {.memory_bytes = 1000})).networks.empty());
}

TEST(Model, ADamagedOrForeignOneIsRefused) {
  Model model = Must(Trained({{"layers", "2"}}));
  const std::string bytes = SaveModel(model);
  for (size_t i = 0; i < bytes.size(); ++i) {
    std::string damaged = bytes;
    ++damaged[i];
    EXPECT_EQ(ReasonOf(LoadModel({"", damaged}).status()), "INVALID_MODEL") << i;
    EXPECT_EQ(ReasonOf(LoadModel({"", bytes.substr(0, i)}).status()), "INVALID_MODEL") << i;
  }
  model.game = "chess";
  const auto foreign = std::make_shared<CompiledModel>(Must(Compile(model, *Entry().training)));
  Context context;
  const PositionPtr start = Must(Entry().open({"", {}}));
  EXPECT_THAT(MessageOf(start->Search({.model = foreign}, context, {}).status()),
              HasSubstr("plays chess, not tictactoe"));
  EXPECT_THAT(
      MessageOf(start->Search({.evaluator = "lines", .model = foreign}, context, {}).status()),
      HasSubstr("takes no model"));
  model.networks[0] = learning::Network({{17, 2, 2}});
  EXPECT_EQ(ReasonOf(Compile(model, *Entry().training).status()), "INVALID_MODEL");
}

}  // namespace
}  // namespace lyceum::games
