#include "absl/strings/str_cat.h"
#include "tests/fuzz/calls.h"
#include "tests/fuzz/readers.h"

namespace lyceum::fuzz {
namespace {

// The first part is both a position and a record; the others are moves.
Target Game(const std::string& name, std::vector<std::string> examples = {}) {
  const std::string position = absl::StrCat(
      " position.game=", name, " position.position=$1 position.moves=$2 position.moves=$3");
  const Consumer as_position =
      Calls({"Describe" + position, "ChooseMove player.nodes=5" + position});
  const Consumer as_record = Calls({"Replay record=$1 game.game=" + name});
  const auto as_both = [=](const std::string& input) {
    const absl::Status verdict = as_position(input);
    return verdict.ok() || IsFault(verdict) ? verdict : as_record(input);
  };
  return {name, as_both, std::move(examples)};
}

std::string PddlTask(const std::string& folder) {
  return absl::StrCat("examples/", folder, "/domain.pddl+examples/", folder, "/problem.pddl");
}

std::vector<Target> PlanningAndGames() {
  return {
      {"pddl",
       Calls({"Check domain=$1 problem=$2", "Solve domain=$1 problem=$2"}),
       {PddlTask("blocks"), PddlTask("cat"), PddlTask("delivery"), PddlTask("gatecrasher")}},
      {"plan",
       Calls({"Validate plan=$1 domain=@examples/blocks/domain.pddl "
              "problem=@examples/blocks/problem.pddl"}),
       {"examples/blocks/plan.txt"}},
      Game("backgammon"),
      Game("checkers"),
      Game("connect4"),
      Game("dominoes"),
      Game("go"),
      Game("pacman", {"examples/pacman/*"}),
      Game("tictactoe"),
      Game("tree", {"examples/tree/*"}),
      {"game_model",
       Calls({"DescribeGameModel game=checkers model=$model",
              "ChooseMove model=$model position.game=checkers player.nodes=5"}),
       {"tests/services/games/checkers/format1.model"}},
      {"gtp", Gtp},
      {"throws", Throws},
      {"tank_orders", TankOrders},
      {"scene", Calls({"MapValues scene=$1"}), {"examples/terrarium/*.txt"}},
      {"herbivore", Calls({"MapValues model=$model"}), {"tests/services/worlds/terrarium/*.model"}},
  };
}

std::vector<Target> LearningAndApplications() {
  const Consumer train =
      Calls({"Train data=$1 labels=$2 settings.learner=bayes skip_validation=1"});
  return {
      {"table", train, {"examples/learning/{tennis.csv,notes.tsv}"}},
      {"arff", train},
      {"idx", train},
      {"rows",
       Calls({"Classify data=$1 model=@examples/learning/tennis.model",
              "Evaluate data=$1 model=@examples/learning/tennis.model"}),
       {"examples/learning/tennis.csv"}},
      {"model",
       Calls({"DescribeModel model=$model include_text=1 include_graphviz=1",
              "Classify model=$model data=@tests/fuzz/corpus/table/format1_rows deciding_words=2",
              "SampleMixture model=$model rows=2"}),
       {"tests/services/learning/models/format1/*", "examples/learning/*.model"}},
      {"handwriting", Calls({"ReadHandwriting data=$1"}), {"examples/handwriting/*"}},
      {"abc", Calls({"JudgeTunes tunes=$1"}), {"examples/composer/*.abc"}},
      {"critic",
       Calls({"JudgeTunes critic=$model tunes=@examples/composer/tunes.abc"}),
       {"tests/services/applications/composer/*.critic"}},
      {"readings", Calls({"TrainWeather readings=$1 hours_ahead=1 station=Valley"})},
      {"weather_model",
       Calls({"ForecastWeather model=$model readings=@tests/fuzz/corpus/readings/june"}),
       {"tests/services/applications/weather/format1/*"}},
      {"site",
       Calls({"RankResponses network=$1 alerts=$2"}),
       {"examples/intrusion/network.json+examples/intrusion/alerts.jsonl",
        "examples/intrusion/network.json+examples/intrusion/eve.json"}},
      {"assumptions",
       Calls({"RankResponses network=@examples/intrusion/network.json "
              "alerts=@examples/intrusion/alerts.jsonl rules=$1 probabilities=$2 costs=$3"}),
       {"examples/intrusion/rules.flip+examples/intrusion/probabilities.json+"
        "examples/intrusion/costs.json"}},
  };
}

std::vector<Target> Inference() {
  return {
      {"network",
       Calls({"DescribeNetwork network=$1", "Infer network=$1 evidence_file=$2",
              "ConvertNetwork network=$1 format=bif", "SampleNetwork network=$1 rows=2"}),
       {"examples/networks/{*.bif,*.net,toothache.csv}"}},
      {"decision", Calls({"Decide network=$1"}), {"examples/decisions/*"}},
      {"arcs", Calls({"FitNetwork data=$1 arcs=$2 iterations=2 starts=1"})},
      {"markov_model",
       Calls({"SampleSequences model=$1 steps=3", "ForecastChain model=$1",
              "InferHmm model=$1 observations=$2"}),
       {"examples/sequences/weather.json",
        "examples/sequences/umbrella.json+examples/sequences/umbrella.txt",
        "examples/sequences/fever.json+examples/sequences/fever.csv"}},
      {"observations",
       Calls({"FitChain observations=$1",
              "InferHmm observations=$1 model=@examples/sequences/fever.json"}),
       {"examples/sequences/*.txt"}},
      {"mdp", Calls({"SolveMdp model=$1"}), {"examples/mdp/*"}},
  };
}

std::vector<Target> LogicAndSearch() {
  const Consumer prove = Calls({"Clausify problem=$1 goal=$2", "Prove problem=$1 goal=$2"});
  const Consumer satisfy = Calls({"Satisfy formula=$1", "CheckEntailment formula=$1 query=$2"});
  const Consumer find_path = Calls({"FindPath problem=$1 scenarios=$2"});
  const Consumer solve = Calls({"SolveConstraints model=$1"});
  return {
      {"flip", prove, {"examples/logic/*.flip"}},
      {"prover9", prove, {"examples/logic/*.in"}},
      {"tptp", prove, {"examples/logic/*.p"}},
      {"tptp_includes", TptpIncludes},
      {"terms", Calls({"Unify left=$1 right=$2"})},
      {"dimacs", satisfy, {"examples/sat/pigeons.cnf"}},
      {"formulas", satisfy, {"examples/sat/*.txt"}},
      {"graph", find_path, {"examples/search/*.graph"}},
      {"map", find_path, {"examples/search/rooms.map+examples/search/rooms.map.scen"}},
      {"maze_or_puzzle", find_path, {"examples/search/{*.lay,eight.puzzle}"}},
      {"flatzinc", solve, {"examples/constraints/*.fzn"}},
      {"short_form", solve, {"examples/constraints/*.csp"}},
      {"square", solve, {"examples/constraints/*.pls"}},
  };
}

std::vector<Target> ServerAndClients() {
  return {{"gzip", Calls({"Satisfy formula=$1"})},
          {"request", Request},
          {"headers", Headers},
          {"tool_arguments", ToolArguments},
          {"roster", Roster},
          {"backup", Backup},
          {"journal", Journal},
          {"task_list", TaskList},
          {"robots", Robots},
          {"address", Address}};
}

}  // namespace

const std::vector<Target>& Targets() {
  static const std::vector<Target> targets = [] {
    std::vector<Target> all;
    for (const auto group :
         {PlanningAndGames, LearningAndApplications, Inference, LogicAndSearch, ServerAndClients})
      std::ranges::move(group(), std::back_inserter(all));
    return all;
  }();
  return targets;
}

}  // namespace lyceum::fuzz
