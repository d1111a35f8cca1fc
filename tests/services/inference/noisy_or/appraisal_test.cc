#include "services/inference/noisy_or/appraisal.h"

#include <gmock/gmock.h>

#include <cmath>

#include "tests/support/scratch.h"

namespace lyceum::inference {
namespace {

TEST(NoisyOr, BothMethodsGiveWhatIsWorkedOutByHand) {
  NoisyOrModel model;
  const uint32_t cause = model.Add({.leak = 0.2});
  const uint32_t effect = model.Add({.leak = 0.5, .likelihood_ratio = 3});
  model.AddLink(cause, 1);
  model.past = 2;
  const uint32_t harm = model.Add({.loss = 100});
  model.actions = {{}, {.cost = 10, .cuts = {model.AddLink(cause, 0.5)}}};
  model.watched = {cause, effect, harm};
  // The weights are 0.2 * 3 with the cause, and 0.8 * (0.5 * 3 + 0.5) without.
  const std::vector<double> chances = {0.6 / 2.2, 1.8 / 2.2, 0.3 / 2.2};
  Context context;
  const Appraisal exact = test::Must(AppraiseExactly(model, context)).value_or(Appraisal());
  for (const auto& [appraisal, tolerance] :
       {std::pair(exact, 1e-12), std::pair(AppraiseBySampling(model, 1, context), 0.03)}) {
    ASSERT_EQ(appraisal.prospects.size(), 2);
    EXPECT_THAT(appraisal.prospects[0].chances,
                testing::Pointwise(testing::DoubleNear(tolerance), chances));
    EXPECT_NEAR(appraisal.prospects[0].utility, -100 * chances[2], 100 * tolerance);
    EXPECT_NEAR(appraisal.prospects[1].utility, -10, 1e-12);
  }
}

TEST(NoisyOr, TheChainWeighsRivalCausesOfManyEffects) {
  // Either cause explains the evidence, and both together would have had more effects.
  NoisyOrModel model;
  model.watched = {model.Add({.leak = 0.003}), model.Add({.leak = 0.001})};
  for (int i = 0; i < 600; ++i) {
    model.Add({.leak = 0.001, .likelihood_ratio = i < 40 ? 1000 : 0.1});
    for (const uint32_t cause : model.watched) model.AddLink(cause, 0.07);
  }
  model.past = model.nodes.size();
  model.actions.resize(2);
  Context context;
  EXPECT_THAT(AppraiseBySampling(model, 1, context).prospects.at(0).chances,
              testing::Pointwise(testing::DoubleNear(0.05), {0.75, 0.25}));
}

}  // namespace
}  // namespace lyceum::inference
