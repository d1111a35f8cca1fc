#include "benchmarks/learning/trees/cross_validation.h"
#include "services/learning/neural/learners.h"

int main(int argc, char** argv) {
  namespace learning = lyceum::learning;
  return learning::benchmark::MeasureOrCrossValidate(argc, argv, {learning::NetworkLearner()});
}
