#include "benchmarks/learning/harness.h"
#include "services/learning/neighbours/learners.h"

int main(int argc, char** argv) {
  namespace learning = lyceum::learning;
  return learning::benchmark::MeasureFromCommandLine(argc, argv, {learning::NeighboursLearner()});
}
