// A file as editors and spreadsheets save it gives the result of the clean one, or says why not.
#include <fmt/core.h>

#include "absl/strings/str_replace.h"
#include "tests/support/both_ways.h"

namespace lyceum::test {
namespace {

using testing::HasSubstr;

struct Use {
  const char* example;
  const char* command;  // FILE stands for the example.
};

std::ostream& operator<<(std::ostream& out, const Use& use) { return out << use.example; }

constexpr auto kUses = std::to_array<Use>({
    {"blocks/problem.pddl", "plan examples/blocks/domain.pddl $FILE"},
    {"blocks/plan.txt", "validate examples/blocks/{domain,problem}.pddl $FILE"},
    {"composer/tunes.abc", "critic judge $FILE"},
    {"constraints/australia.csp", "csp $FILE"},
    {"constraints/money.fzn", "csp $FILE"},
    {"constraints/order10.pls", "csp $FILE"},
    {"decisions/oil.xdsl", "decide $FILE"},
    {"handwriting/my_hand.jsonl", "handwriting read $FILE"},
    {"intrusion/network.json", "respond $FILE examples/intrusion/alerts.jsonl"},
    {"intrusion/alerts.jsonl", "respond examples/intrusion/network.json $FILE"},
    {"learning/tennis.csv", "classify examples/learning/tennis.model $FILE"},
    {"logic/west.flip", "prove $FILE"},
    {"logic/drinker.p", "prove $FILE"},
    {"logic/wife.in", "prove $FILE"},
    {"mdp/4x3.grid", "mdp solve $FILE"},
    {"mdp/machine.mdp", "mdp solve $FILE"},
    {"mdp/racing.json", "mdp solve $FILE"},
    {"networks/burglary.bif", "infer $FILE"},
    {"networks/sprinkler.net", "infer $FILE"},
    {"networks/toothache.csv", "infer $FILE"},
    {"pacman/crossroads.lay", "game show pacman --file $FILE"},
    {"prediction/throws.txt", "game predict rps --sequences $FILE"},
    {"sat/party.txt", "sat $FILE --count"},
    {"sat/queens.cnf", "sat $FILE --count"},
    {"search/eight.puzzle", "search $FILE"},
    {"search/romania.graph", "search $FILE"},
    {"search/rooms.map", "search $FILE --from 0,0 --to 23,13"},
    {"search/rooms.map.scen", "search examples/search/rooms.map --scenarios $FILE"},
    {"sequences/umbrella.txt", "hmm smooth examples/sequences/umbrella.json $FILE"},
    {"sequences/fever.csv", "hmm smooth examples/sequences/fever.json $FILE --column temperature"},
    {"terrarium/ambush.txt", "terrarium values $FILE"},
    {"tree/gamble.json", "game solve tree --file $FILE"},
    {"tree/pruning.txt", "game solve tree --file $FILE"},
    {"weather/june.csv", "weather train $FILE --station Valley --learner bayes"},
});

class SavedFileTest : public testing::TestWithParam<Use> {
 protected:
  Finished RunOn(const std::string& bytes) const {
    const std::string name = std::filesystem::path(GetParam().example).filename();
    return RunProgram({"bash", "-c", fmt::format("lyceum {}", GetParam().command)},
                      {"FILE=" + scratch_.Write(name, bytes)});
  }

  const std::string clean_ = Contents(ExamplePath(GetParam().example));
  Scratch scratch_;
};

TEST_P(SavedFileTest, GivesTheResultOfTheCleanOne) {
  const Finished expected = RunOn(clean_);
  ASSERT_EQ(expected.status, 0) << expected.err;
  const std::string windows = absl::StrReplaceAll(clean_, {{"\n", "\r\n"}});
  for (const auto& [habit, bytes] : std::vector<std::pair<const char*, std::string>>{
           {"Notepad", "\xEF\xBB\xBF" + windows + "\r\n\r\n"},
           {"DOS", windows + "\x1a"},
           {"no last line break", clean_.substr(0, clean_.find_last_not_of('\n') + 1)},
           {"copied from a web page", absl::StrReplaceAll(clean_, {{"  ", "\u00a0 "}})}}) {
    const Finished finished = RunOn(bytes);
    EXPECT_EQ(finished.out, expected.out) << habit << ": " << finished.err;
  }
}

TEST_P(SavedFileTest, IsToldApartFromADocument) {
  EXPECT_THAT(RunOn("\xFF\xFE" + clean_).err, HasSubstr("is UTF-16"));
  EXPECT_THAT(RunOn("{\\rtf1\\ansi " + clean_ + "}").err, HasSubstr("is rich text"));
  EXPECT_THAT(RunOn("PK\x03\x04" + clean_).err, HasSubstr("save it as CSV"));
}

INSTANTIATE_TEST_SUITE_P(Examples, SavedFileTest, testing::ValuesIn(kUses));

class TypedFileTest : public BothWays {
 protected:
  Finished RunOn(const std::string& command, const std::string& text) {
    return Both(fmt::format("lyceum {} {}", command, scratch_.Write("typed", text)));
  }
};

TEST_F(TypedFileTest, ALikelyMistakeIsNamed) {
  for (const auto& [command, text, hint] : std::vector<std::array<const char*, 3>>{
           {"mdp solve", "{“states”: [“a”]}", "straight quotes"},
           {"game solve tree --file", "{“max”: [1, 2]}", "straight quotes"},
           {"infer", "net {}\nnode a { states = (“yes” “no”); }", "straight quotes"},
           {"csp", "X, Y in 1..9\nX / Y = 2", "write 'div'"},
           {"csp", "X in {caf\xE9, tea}", "UTF-8"},
           {"infer", "Price,Sold,p\n\xA3,yes,0.3\n\x80,no,0.7", "UTF-8"},
           {"prove", "fof(a, axiom, p('caf\xE9')).", "UTF-8"},
           {R"(prove --goal $'p("caf\xE9")')", "fof(a, axiom, p(b)).", "--goal is not UTF-8"},
           {"sat", "caf\xE9 | tea", "UTF-8"},
           {"search", "caf\xE9 -> b", "UTF-8"},
           {"weather train", "time,station,condition\n2020-01-13 10:00,K\xF6ln,rain", "UTF-8"},
           {"prove", "all x (man(x) -> mortal(x)).", "formulas(assumptions)."}}) {
    const Finished finished = RunOn(command, text);
    EXPECT_EQ(finished.status, 2) << text;
    EXPECT_THAT(finished.err, HasSubstr(hint));
  }
}

TEST_F(TypedFileTest, APathNeedNotBeUtf8) {
  const std::string train = "lyceum hmm train examples/sequences/umbrella.txt --from ";
  const Finished copied =
      Both(train + scratch_.Write("caf\xE9", Contents(ExamplePath("sequences/umbrella.json"))));
  ASSERT_EQ(copied.status, 0) << copied.err;
  EXPECT_EQ(copied.out, Both(train + "examples/sequences/umbrella.json").out);
}

TEST_F(TypedFileTest, AllDifferentTakesMiniZincsBrackets) {
  EXPECT_EQ(RunOn("csp --count", "X, Y, Z in 1..3\nall_different([X, Y, Z])").out, "6\n");
}

TEST_F(TypedFileTest, AStrayTabOrAnEmptyRowChangesNothing) {
  const std::string smooth = "hmm smooth examples/sequences/casino.json";
  const Finished clean = RunOn(smooth, "1 6 6 2\n6 6 3 1\n");
  ASSERT_EQ(clean.status, 0) << clean.err;
  EXPECT_EQ(RunOn(smooth, "1 6 6 2\t\n\t6 6 3 1\t\n").out, clean.out);
  const std::string replay = "game replay tictactoe";
  EXPECT_EQ(RunOn(replay, ",,\nb2 a1\n;;\n").out, RunOn(replay, "b2 a1\n").out);
}

}  // namespace
}  // namespace lyceum::test
