#include "services/inference/networks/graph.h"
#include "tests/support/networks.h"

namespace lyceum::inference {
namespace {

using test::AddVariable;
using testing::ElementsAre;
using testing::IsEmpty;
using Ids = std::vector<VariableId>;

constexpr VariableId kA(0), kB(1), kC(2), kD(3), kE(4);

TEST(Factor, MultipliesAndEliminatesWhateverTheOrderOfVariables) {
  const Factor ab{{kA, kB}, {2, 2}, {1, 2, 3, 4}};
  const Factor cb{{kC, kB}, {3, 2}, {1, -1, 10, -10, 100, -100}};
  const Factor product = Product(ab, cb);
  EXPECT_THAT(product.variables, ElementsAre(kA, kB, kC));
  EXPECT_THAT(product.values, ElementsAre(1, 10, 100, -2, -20, -200, 3, 30, 300, -4, -40, -400));
  EXPECT_THAT(SumOut(product, kA).values, ElementsAre(4, 40, 400, -6, -60, -600));
  EXPECT_THAT(MaxOut(product, kC).values, ElementsAre(100, -2, 300, -4));
  EXPECT_THAT(Sum(ab, {{kB}, {2}, {10, 20}}).values, ElementsAre(11, 22, 13, 24));
  EXPECT_THAT(Reordered(ab, Ids{kB, kA}).values, ElementsAre(1, 3, 2, 4));
  EXPECT_THAT(SumOut(SumOut(ab, kA), kB).values, ElementsAre(10));
}

// A -> C <- B, C -> D and C -> E, as in the burglar alarm.
Network Alarm() {
  Network network;
  for (const Ids& parents : {Ids{}, Ids{}, Ids{kA, kB}, Ids{kC}, Ids{kC}})
    AddVariable(network, 2, parents);
  return network;
}

TEST(Graph, CountsParametersAndFindsTheBlanket) {
  const Network network = Alarm();
  EXPECT_EQ(network.ParameterCount(), 1 + 1 + 4 + 2 + 2);
  EXPECT_THAT(MarkovBlanket(network, TablesByVariable(network), kA), ElementsAre(kB, kC));
}

TEST(Graph, AColliderOpensWhenItOrADescendantIsObserved) {
  Network network = Alarm();
  EXPECT_THAT(OpenPath(network, Ids{kA}, Ids{kB}, {}), IsEmpty());
  EXPECT_THAT(OpenPath(network, Ids{kA}, Ids{kB}, Ids{kC}), ElementsAre(kA, kC, kB));
  EXPECT_THAT(OpenPath(network, Ids{kA}, Ids{kB}, Ids{kE}), ElementsAre(kA, kC, kB));
  EXPECT_THAT(OpenPath(network, Ids{kD}, Ids{kE}, {}), ElementsAre(kD, kC, kE));
  EXPECT_THAT(OpenPath(network, Ids{kD, kA}, Ids{kE}, Ids{kC}), IsEmpty());
  network.is_markov = true;
  EXPECT_THAT(OpenPath(network, Ids{kA}, Ids{kB}, Ids{kC}), ElementsAre(kA, kB));
  EXPECT_THAT(OpenPath(network, Ids{kA}, Ids{kD}, Ids{kC}), IsEmpty());
}

}  // namespace
}  // namespace lyceum::inference
