#include "services/inference/formats/reader.h"
#include "services/inference/formats/writers.h"
#include "tests/support/networks.h"
#include "tests/support/scratch.h"

namespace lyceum::inference {
namespace {

using test::Must;
using test::Near;
using testing::ElementsAre;
using testing::HasSubstr;

absl::StatusOr<Network> Read(const std::string& text) {
  Context context({.memory_bytes = 1 << 26});
  return ReadNetwork({"f", text}, context);
}

std::string Complaint(const std::string& text) { return MessageOf(Read(text).status()); }

// One network in each format. The rows of c are in the order (x,u) (x,v) (y,u) (y,v).
const std::vector<std::string>& Spellings() {
  static const std::vector<std::string> all = {
      R"(probability (c | A, b) { (y, v) .4, .6; (x, V) 0.2, 0.8; default 1e-1, 0.9; (y, u) .3 .7; }
         variable a { type discrete [ 2 ] { x, y }; } variable b { type discrete[2] {u, v}; }
         variable c { type discrete [ 2 ] { 0, 1 }; property at = (1, 2); }
         probability (a) { table 0.25, /* comment */ 0.75; } probability (b) { table .5, .5; })",
      R"(// JavaBayes
         network "n" { property "a; b"; } variable "a" { type discrete[2] { "x" "y" }; }
         variable "b" { type discrete[2] { "u" "v" }; } variable "c" { type discrete[2] {"0" "1"}; }
         probability ("a") { table 0.25 0.75; } probability ("b") { table 0.5 0.5; }
         probability ("c" "a" "b") { table .1 .2 .3 .4 .9 .8 .7 .6; })",
      R"(net { size = (1 2); } node a { states = ("x" "y"); } node b { states = ("u" "v"); }
         node c { states = ("" ""); } potential (a) { data = (10 30); } % Counts
         potential (b |) { data = (1 1); }
         potential (c | a b) { data = (((.1 .9) (.2 .8)) ((.3 .7) (.4 .6))); })",
      R"(<BIF><NETWORK><VARIABLE><NAME> a </NAME><OUTCOME>x</OUTCOME><OUTCOME>y</OUTCOME></VARIABLE>
         <VARIABLE><NAME>b</NAME><OUTCOME>u</OUTCOME><OUTCOME>v</OUTCOME></VARIABLE>
         <variable><name>c</name><outcome>0</outcome><outcome>1</outcome></variable>
         <DEFINITION><FOR>a</FOR><TABLE>.25 .75</TABLE></DEFINITION>
         <DEFINITION><FOR>b</FOR><TABLE>.5 .5</TABLE></DEFINITION>
         <DEFINITION><FOR>c</FOR><GIVEN>a</GIVEN><GIVEN>b</GIVEN>
         <TABLE>.1 .9 .2 .8 <!-- y --> .3 .7 .4 .6</TABLE></DEFINITION></NETWORK></BIF>)",
      R"(<smile><nodes>
         <cpt id="a"><state id="x"/><state id="y"/><probabilities>.25 .75</probabilities></cpt>
         <cpt id="b"><state id="u"/><state id="v"/><probabilities>.5 .5</probabilities></cpt>
         <cpt id="c"><state id="0"/><state id="1"/><parents>a b</parents>
         <probabilities>.1 .9 .2 .8 .3 .7 .4 .6</probabilities></cpt></nodes></smile>)",
      "BAYES 3 2 2 2 3  3 0 1 2  1 0  1 1  8 .1 .9 .2 .8 .3 .7 .4 .6  2 .25 .75  2 .5 .5",
      std::string("\xEF\xBB\xBF") +
          "a;b;c;P(a,b,c)\r\nx;u;0;0,0125\r\nX;u;1;11,25%\r\nx;v;0;1/40\r\nx;v;1;0,1\r\n\r\n"
          "y;u;0;0,1125\r\ny;u;1;0,2625\r\ny;v;0;0,15\r\ny;v;1;0,225\r\nTotal;;;1\r\n"};
  return all;
}

TEST(Formats, AllGiveTheSameTables) {
  for (const std::string& text : Spellings()) {
    SCOPED_TRACE(text);
    const Network network = Must(Read(text));
    ASSERT_EQ(network.size(), 3);
    EXPECT_FALSE(network.is_markov);
    EXPECT_THAT(network.variables[2].states, ElementsAre("0", "1"));
    EXPECT_THAT(network.tables[0].values, Near({.25, .75}));
    EXPECT_THAT(network.tables[2].variables, ElementsAre(0, 1, 2));
    EXPECT_THAT(network.tables[2].values, Near({.1, .9, .2, .8, .3, .7, .4, .6}));
  }
}

TEST(Formats, ADamagedFileIsRefusedOrGivesDistributions) {
  Random random(1);
  for (const std::string& text : Spellings()) {
    for (int trial = 0; trial < 300; ++trial) {
      std::string damaged = text;
      const std::string piece = text.substr(random.Below(text.size()), random.Below(4));
      damaged.replace(random.Below(text.size()), trial % 9 == 0 ? text.size() : random.Below(4),
                      piece);
      const absl::StatusOr<Network> network = Read(damaged);
      if (!network.ok() || network->is_markov) continue;
      for (const VariableId child : network->ids()) {
        const std::vector<double> sums = SumOut(network->tables[child], child).values;
        ASSERT_THAT(sums, testing::Each(testing::DoubleNear(1, 1e-12))) << damaged;
      }
    }
  }
}

std::string WithRows(const std::string& rows) {
  return "variable a { type discrete [2] { very low, high }; }\n"
         "variable b { type discrete [2] { u, v }; }\nprobability (a) { table .5, .5; }\n"
         "probability (b | a) {\n(very low) .5, .5;\n" +
         rows + "\n}";
}

TEST(Formats, ARowIsNormalisedWithinTheToleranceAndNamedBeyondIt) {
  EXPECT_THAT(Must(Read(WithRows("(high) .333, .666;"))).tables[1].values,
              Near({.5, .5, 1. / 3, 2. / 3}));
  for (const auto& [rows, message] : std::vector<std::pair<std::string, std::string>>{
           {"(high) .33, .66;", "f:6:1: error: the row (a=high) of 'b' sums to 0.99"},
           {"(high) -.5, 1.5;", "the row (a=high) of 'b' has the number -0.5"},
           {"(high) NaN, 1;", "the row (a=high) of 'b' has the number nan"},
           {"(high) 1;", "the row (a=high) of 'b' has 1 number; it needs 2"},
           {"", "the row (a=high) of 'b' is missing"},
           {"(very low) 0, 1;", "the row (a=very low) of 'b' is given twice"},
           {"(hihg) 0, 1;", "f:6:2: error: 'a' has no state 'hihg'; did you mean 'high'?"},
           {"(high) 0, 1", "f:7:1: error: expected a probability or ';', found '}'"},
           {"property function max;", "unsupported: noisy-max"}}) {
    EXPECT_THAT(Complaint(WithRows(rows)), HasSubstr(message));
  }
}

TEST(Formats, RefusesWhatIsNotANetwork) {
  const std::string nodes = R"(node a { states = ("x"); } node b { states = ("x"); } )";
  EXPECT_THAT(
      Complaint(nodes + "potential (a | b) { data = (1); } potential (b | a) { data = (1); }"),
      HasSubstr("cycle: a <- b <- a"));
  EXPECT_THAT(Complaint(nodes + "potential (a) { data = (1); }"), HasSubstr("'b' has no table"));
  EXPECT_THAT(Complaint(nodes + nodes), HasSubstr("'a' is declared twice"));
  EXPECT_THAT(Complaint("a,p\nx,0.5\ny,0.4\n"), HasSubstr("sum to 0.9"));
  EXPECT_THAT(Complaint("a,p\nx,0.5\nx,0.5\n"),
              HasSubstr("f:3: this row has the same states as line 2"));
  EXPECT_THAT(Complaint("MARKOV 1 2 1 1 0 2 1 -1"), HasSubstr("table 0 has the number -1"));
  EXPECT_THAT(Complaint("a,p\nx,n/a\ny,0.5\n"), HasSubstr("f:2: 'n/a' is not a probability"));
  EXPECT_THAT(Complaint("netwrk n {}\n" + WithRows("")), HasSubstr("f:1:1: error: expected"));
  EXPECT_THAT(Complaint("BAYES 2 2 2 2 1 0 2 0 1 2 .5 .5 4 .5 .5 .9 .01"),
              HasSubstr("row 1 of table 1"));
  EXPECT_THAT(Complaint(R"(node a { states = ("x" "y"); } potential (a) { data = (0.8 0.02); })"),
              HasSubstr("sums to 0.82"));
  EXPECT_THAT(Complaint("Dear reader"), HasSubstr("is not BIF"));
}

TEST(Formats, UaiTablesThatAreNotConditionalStayAsTheyAre) {
  const Network network = Must(Read("BAYES 3 2 3 2 2 1 0 1 2 2 3 4 2 5 6"));
  EXPECT_TRUE(network.is_markov);
  EXPECT_THAT(network.tables[0].values, ElementsAre(3, 4));
  EXPECT_THAT(network.tables[2].values, ElementsAre(1, 1, 1));
}

TEST(Formats, ADiagramKeepsItsDecisionsAndUtilities) {
  const SourceText file{"f", R"(<smile><nodes>
      <decision id="d"><state id="go"/><state id="stay"/></decision>
      <deterministic id="c"><state id="x"/><state id="y"/><parents>d</parents>
        <resultingstates>y x</resultingstates></deterministic>
      <utility id="u"><parents>c</parents><utilities>-5 7</utilities></utility></nodes></smile>)"};
  Context context;
  const Diagram diagram = Must(ReadDiagram(file, context));
  EXPECT_THAT(diagram.kinds,
              ElementsAre(NodeKind::kDecision, NodeKind::kChance, NodeKind::kUtility));
  EXPECT_THAT(diagram.network.tables[1].values, ElementsAre(0, 1, 1, 0));
  EXPECT_THAT(diagram.network.tables[2].values, ElementsAre(-5, 7));
  EXPECT_THAT(Complaint(file.bytes), HasSubstr("decision network"));
}

TEST(Formats, OddNamesAndEveryDigitSurviveARoundTrip) {
  const std::vector<std::string> odd = {"Asy/Patch", "<5",    ">=7.5", "12+",    "a b",
                                        "a, b",      "(0;1]", "\"q\"", "back\\", "//",
                                        "/*",        "&amp;", "table", "é|{}"};
  Random random(2);
  Network network = test::RandomNetwork(random, {.variables = odd.size()});
  for (size_t i = 0; i < odd.size(); ++i) {
    network.variables[i].name = odd[i];
    size_t next = i;
    for (std::string& state : network.variables[i].states) state = odd[next++ % odd.size()];
  }
  for (const auto write : {WriteBif, WriteXmlBif}) {
    const Network back = Must(Read(write(network)));
    for (const VariableId each : network.ids()) {
      EXPECT_EQ(back.variables[each].name, network.variables[each].name);
      EXPECT_EQ(back.variables[each].states, network.variables[each].states);
      EXPECT_EQ(back.tables[each].variables, network.tables[each].variables);
      EXPECT_EQ(back.tables[each].values, network.tables[each].values);
    }
  }
  EXPECT_THAT(WriteGraphviz(network), HasSubstr(R"("Asy/Patch" -> "<5";)"));
  EXPECT_THAT(WriteGraphviz(network), HasSubstr(R"("\"q\"";)"));
}

TEST(Xdsl, WeightedSumsScaleTheirUtilities) {
  const auto read = [](const char* sums) {
    Context context;
    return ReadDiagram({"d.xdsl", std::string(R"(<smile><nodes>
        <decision id="D"><state id="a"/><state id="b"/></decision>
        <utility id="U"><parents>D</parents><utilities>1 2</utilities></utility>
        <utility id="V"><parents>D</parents><utilities>10 20</utilities></utility>)")
                                      .append(sums)
                                      .append("</nodes></smile>")},
                       context);
  };
  const Diagram diagram = test::Must(read(R"(
      <mau id="M"><parents>U V</parents><weights>2 -1</weights></mau>
      <mau id="N"><parents>M U</parents><weights>3 1</weights></mau>)"));
  EXPECT_THAT(diagram.network.tables.at(1).values, testing::ElementsAre(7, 14));
  EXPECT_THAT(diagram.network.tables.at(2).values, testing::ElementsAre(-30, -60));
  EXPECT_FALSE(
      read(R"(<mau id="M"><parents>U V</parents><expression>U*V</expression></mau>)").ok());
  EXPECT_FALSE(read(R"(<mau id="M"><parents>U</parents><weights>2</weights></mau>)").ok());
}

}  // namespace
}  // namespace lyceum::inference
