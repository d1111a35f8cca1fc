engine_part(handwriting lyceum_learning_models nlohmann_json::nlohmann_json system::png)
ship(lyceum_applications_handwriting handwriting model ${CMAKE_CURRENT_SOURCE_DIR}/handwriting/network.model)

lyceum_library(lyceum_applications_operations SOURCES operations/*.cc LINKS
  lyceum_learning_operations
  lyceum_runtime)
