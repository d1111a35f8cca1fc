// The rules against a plain model that keeps a grid of characters and real coordinates.
#include <fmt/core.h>

#include <cmath>

#include "absl/strings/str_join.h"
#include "tests/services/games/conformance.h"

namespace lyceum::games {
namespace {

struct Heading {
  std::string name;
  int x;
  int y;
};

const std::vector<Heading>& Headings() {
  static const std::vector<Heading> headings = {
      {"North", 0, 1}, {"South", 0, -1}, {"East", 1, 0}, {"West", -1, 0}, {"Stop", 0, 0}};
  return headings;
}

struct Agent {
  double start_x;
  double start_y;
  double x = start_x;
  double y = start_y;
  Heading heading = Headings().back();
  int scared = 0;
};

struct Model {
  // Close capsules make ghosts scared again while they are between cells.
  std::vector<std::string> rows = {"%%%%%%%%%%%%%%", "%.__%________%", "%_%___%%_%%%_%",
                                   "%o%%%__%_%___%", "%_o__o_%_%_%%%", "%o_.%__%_____%",
                                   "%%%%%%%%%%%%%%"};
  std::vector<Agent> agents = {{1, 2}, {6, 1}, {12, 1}, {12, 5}};
  size_t turn = 0;
  int score = 0;
  int food = 2;
  bool is_caught = false;

  Model() { At(1, 2) = '_'; }

  char& At(double x, double y) { return rows[rows.size() - 1 - std::lround(y)][std::lround(x)]; }

  std::vector<std::string> Legal() {
    const Agent& agent = agents[turn];
    if (agent.x + agent.y != std::floor(agent.x + agent.y)) return {agent.heading.name};
    std::vector<std::string> legal;
    std::string reverse;
    for (const auto& [name, x, y] : Headings()) {
      if (At(agent.x + x, agent.y + y) == '%' || (turn > 0 && name == "Stop")) continue;
      legal.push_back(name);
      if (x == -agent.heading.x && y == -agent.heading.y) reverse = name;
    }
    if (turn > 0 && legal.size() > 1) std::erase(legal, reverse);
    return legal;
  }

  void Play(const std::string& name) {
    Agent& agent = agents[turn];
    agent.heading = *std::ranges::find(Headings(), name, &Heading::name);
    agent.x += agent.heading.x * (agent.scared > 0 ? 0.5 : 1);
    agent.y += agent.heading.y * (agent.scared > 0 ? 0.5 : 1);
    if (agent.scared == 1) {
      agent.x = std::round(agent.x);
      agent.y = std::round(agent.y);
    }
    agent.scared = std::max(agent.scared - 1, 0);
    const char eaten = turn == 0 ? std::exchange(At(agent.x, agent.y), '_') : '_';
    score += (turn == 0 ? -1 : 0) + (eaten == '.' ? (--food == 0 ? 510 : 10) : 0);
    for (size_t i = 1; i < agents.size(); ++i) {
      if (eaten == 'o') agents[i].scared = 40;
      if (turn == 0 || turn == i) Meet(agents[i]);
    }
    turn = (turn + 1) % agents.size();
  }

  void Meet(Agent& ghost) {
    if (std::abs(ghost.x - agents[0].x) + std::abs(ghost.y - agents[0].y) > 0.7) return;
    if (ghost.scared > 0) {
      score += 200;
      ghost = {ghost.start_x, ghost.start_y};
    } else if (food > 0) {
      score -= 500;
      is_caught = true;
    }
  }

  std::string Text() const {
    Model shown = *this;
    shown.At(agents[0].x, agents[0].y) = 'P';
    std::string text =
        fmt::format("{};score={};turn={}", absl::StrJoin(shown.rows, "/"), score, turn);
    for (const Agent& ghost : std::span(agents).subspan(1)) {
      text += fmt::format(";ghost={},{},{},{},{},{}", ghost.x, ghost.y, ghost.heading.name,
                          ghost.scared, ghost.start_x, ghost.start_y);
    }
    return is_caught ? text + ";caught" : text;
  }
};

TEST(PacmanRules, AgreeWithThePlainModel) {
  Random random(1);
  std::set<bool> endings;
  for (int game = 0; game < 120; ++game) {
    Model model;
    const PositionPtr position = Open(PacmanEntry(), {model.Text()});
    while (!model.is_caught && model.food > 0) {
      std::vector<std::string> legal;
      for (const LegalMove& move : position->LegalMoves()) legal.push_back(move.text);
      ASSERT_EQ(legal, model.Legal()) << model.Text();
      const std::string& move = legal[random.Below(legal.size())];
      model.Play(move);
      test::Must(position->Play(move));
      ASSERT_EQ(position->Text(std::nullopt), model.Text());
    }
    EXPECT_EQ(position->Payoff(), model.score);
    endings.insert(model.is_caught);
  }
  EXPECT_EQ(endings.size(), 2);
}

}  // namespace
}  // namespace lyceum::games
