#pragma once

#include "services/inference/sequences/model_file.h"
#include "services/inference/sequences/observation_file.h"
#include "tests/support/scratch.h"

namespace lyceum::sequences {

inline absl::StatusOr<Model> TryModel(const std::string& text) {
  Context context;
  return ReadModel({"m.json", text}, context);
}
inline Model ModelFrom(const std::string& text) { return test::Must(TryModel(text)); }
inline Model Example(const std::string& name) {
  return ModelFrom(test::Contents(test::ExamplePath("sequences/" + name)));
}

inline absl::StatusOr<ObservationFile> TryReading(const Alphabet& alphabet, const std::string& text,
                                                  const Layout& layout = {}) {
  Context context;
  return ReadObservations({"seen", text}, alphabet, layout, context);
}
inline Observations Seen(const Model& model, const std::string& text) {
  return test::Must(TryReading(Alphabet::Of(model), text)).observations;
}

inline std::string Repeated(const std::string& text, size_t times) {
  std::string all;
  for (size_t i = 0; i < times; ++i) all += text;
  return all;
}

}  // namespace lyceum::sequences
