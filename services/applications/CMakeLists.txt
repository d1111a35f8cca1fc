engine_part(handwriting lyceum_learning_models nlohmann_json::nlohmann_json system::png)
ship(lyceum_applications_handwriting handwriting model ${CMAKE_CURRENT_SOURCE_DIR}/handwriting/network.model)
engine_part(composer lyceum_learning_neural lyceum_search_propagation)
ship(lyceum_applications_composer composer default_critic ${CMAKE_CURRENT_SOURCE_DIR}/composer/default.critic)
engine_part(weather lyceum_learning_models)
engine_part(intrusion
  lyceum_inference_reading lyceum_inference_noisy_or lyceum_logic_checking lyceum_logic_languages lyceum_logic_textbook)
foreach(file rules.flip probabilities.json costs.json)
  cmake_path(GET file STEM name)
  ship(lyceum_applications_intrusion intrusion intrusion_${name} ${PROJECT_SOURCE_DIR}/examples/intrusion/${file})
endforeach()

lyceum_library(lyceum_applications_operations SOURCES operations/*.cc LINKS
  lyceum_applications_composer
  lyceum_applications_intrusion
  lyceum_applications_weather
  lyceum_learning_operations
  lyceum_runtime)
