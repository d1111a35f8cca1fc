engine_part(handwriting lyceum_learning_models nlohmann_json::nlohmann_json system::png)
ship(lyceum_applications_handwriting handwriting model ${CMAKE_CURRENT_SOURCE_DIR}/handwriting/network.model)
engine_part(composer lyceum_learning_neural lyceum_search_propagation)
ship(lyceum_applications_composer composer default_critic ${CMAKE_CURRENT_SOURCE_DIR}/composer/default.critic)
engine_part(weather lyceum_learning_models)

lyceum_library(lyceum_applications_operations SOURCES operations/*.cc LINKS
  lyceum_applications_composer
  lyceum_applications_weather
  lyceum_learning_operations
  lyceum_runtime)
