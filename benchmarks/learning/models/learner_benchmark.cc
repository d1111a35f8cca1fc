// Measures any learner of the registry.
#include "benchmarks/learning/harness.h"
#include "services/learning/models/registry.h"

int main(int argc, char** argv) {
  namespace learning = lyceum::learning;
  return learning::benchmark::MeasureFromCommandLine(argc, argv, learning::Learners());
}
