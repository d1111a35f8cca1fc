engine_part(networks lyceum_core)
engine_part(formats lyceum_inference_networks lyceum_learning_input system::pugixml)
engine_part(exact lyceum_inference_networks system::highway)
engine_part(sampling lyceum_inference_networks)
engine_part(queries lyceum_inference_exact lyceum_inference_formats lyceum_inference_sampling)
engine_part(fitting lyceum_inference_exact lyceum_inference_formats)
engine_part(structure lyceum_inference_fitting)
engine_part(decisions lyceum_inference_exact lyceum_inference_formats)
engine_part(markov lyceum_core FastFloat::fast_float nlohmann_json::nlohmann_json)
engine_part(sequences lyceum_inference_markov Eigen3::Eigen system::highway)
engine_part(mdp lyceum_inference_markov Eigen3::Eigen)
engine_part(reinforcement lyceum_inference_mdp)

lyceum_library(lyceum_inference_operations SOURCES operations/*.cc LINKS
  lyceum_inference_decisions
  lyceum_inference_queries
  lyceum_inference_structure
  lyceum_inference_reinforcement
  lyceum_inference_sequences
  lyceum_runtime)
