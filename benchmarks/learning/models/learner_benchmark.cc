// Measures any learner of the registry.
#include "benchmarks/learning/trees/cross_validation.h"
#include "services/learning/models/registry.h"

int main(int argc, char** argv) {
  namespace learning = lyceum::learning;
  return learning::benchmark::MeasureOrCrossValidate(argc, argv, learning::Learners());
}
