#include "benchmarks/learning/harness.h"
#include "services/learning/linear/learners.h"

int main(int argc, char** argv) {
  namespace learning = lyceum::learning;
  return learning::benchmark::MeasureFromCommandLine(
      argc, argv,
      {learning::PerceptronLearner(), learning::LinearLearner(), learning::TextLearner()});
}
