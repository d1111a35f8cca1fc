// Input far past a limit gets a refusal that names it, within a small cap on time and memory.
#include <fmt/core.h>

#include "tests/support/both_ways.h"

namespace lyceum::test {
namespace {

using testing::ContainsRegex;

std::string Repeated(std::string_view text) {
  std::string all;
  for (int i = 0; i < 100'000; ++i) all += text;
  return all;
}

class LimitsTest : public BothWays {
 protected:
  // FILE stands for the file.
  void ExpectRefusal(const std::string& command, const std::string& file, const char* message) {
    const Finished finished =
        Both(fmt::format("FILE={}; lyceum {} --time-limit 10 --memory-limit 800", file, command));
    EXPECT_EQ(finished.status, 2) << command;
    EXPECT_THAT((finished.out + finished.err).substr(0, 2000), ContainsRegex(message)) << command;
  }
};

TEST_F(LimitsTest, AHundredThousandBracketsAreRefused) {
  const auto nested = [](const char* before, const char* open, const char* core,
                         const char* close) {
    return before + Repeated(open).append(core).append(Repeated(close));
  };
  for (const auto& [command, text] : std::vector<std::pair<const char*, std::string>>{
           {"check $FILE",
            nested("(define (domain d) (:action a :effect ", "(and ", "", ")") + "))"},
           {"prove $FILE", nested("fof(a, axiom, ", "(", "p", ")") + ")."},
           {"prove $FILE", nested("fof(a, axiom, p(", "f(", "c", ")") + "))."},
           {"prove $FILE", nested("formulas(sos). ", "-(", "p", ")") + ". end_of_list."},
           {"prove $FILE", nested("? ", "!(", "P", ")") + "."},
           {"sat $FILE", nested("", "(", "a", ")")},
           {"csp $FILE", nested("x in 1..2\n", "(", "x", ")") + " = 1"},
           {"game solve tree --file $FILE", nested("", "max(", "1", ")")},
           {"game solve tree --file $FILE", nested("", "[", "1", "]")},
           {"hmm sample $FILE", nested("{\"transitions\": ", "[", "1", "]") + "}"},
           {"mdp solve $FILE", nested("{\"states\": ", "[", "1", "]") + "}"},
           {"respond $FILE /dev/null", nested("{\"hosts\": ", "[", "1", "]") + "}"}})
    ExpectRefusal(command, scratch_.Write("nested", text), "nest|deep");
}

TEST_F(LimitsTest, AGzipBombIsRefused) {
  const std::string bomb = scratch_.path() / "bomb.gz";
  ASSERT_EQ(RunProgram({"bash", "-c",
                        fmt::format("head -c 64M /dev/zero | gzip -1 > {0}.part; "
                                    "for i in {{1..9}}; do cat {0}.part; done > {0}",
                                    bomb)})
                .status,
            0);
  for (const char* command : {
           "check $FILE",
           "train $FILE",
           "classify handwriting $FILE",
           "prove $FILE",
       })
    ExpectRefusal(command, bomb, "at most 256 MB");
}

}  // namespace
}  // namespace lyceum::test
