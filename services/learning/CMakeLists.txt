engine_part(data lyceum_core Eigen3::Eigen system::highway system::utf8proc)
engine_part(input lyceum_learning_data FastFloat::fast_float system::csv)
engine_part(bayes lyceum_learning_input)
engine_part(linear lyceum_learning_input)
engine_part(mixtures lyceum_learning_input)
engine_part(neural lyceum_learning_input)
set_source_files_properties(neural/incremental_evaluator.cc neural/quantised_network.cc
  PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
engine_part(neighbours lyceum_learning_input)
engine_part(trees lyceum_learning_input)
engine_part(models lyceum_learning_bayes lyceum_learning_linear lyceum_learning_mixtures lyceum_learning_neural
  lyceum_learning_neighbours lyceum_learning_trees)

lyceum_library(lyceum_learning_operations SOURCES operations/*.cc LINKS
  lyceum_applications_handwriting lyceum_applications_weather lyceum_learning_models lyceum_runtime)
