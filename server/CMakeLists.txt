lyceum_library(lyceum_server
  SOURCES *.cc */*.cc
  EXCEPT main.cc
  LINKS lyceum_runtime lyceum_learning_input system::grpc CLI11::CLI11 prometheus-cpp::core spdlog::spdlog SQLite::SQLite3
    PostgreSQL::PostgreSQL nlohmann_json::nlohmann_json Eigen3::Eigen)
target_compile_definitions(lyceum_server PUBLIC LYCEUM_VERSION="${PROJECT_VERSION}")
# Boost 1.74 does not know that Clang, which lints and fuzzes, has coroutines.
set_source_files_properties(gateway/http_server.cc PROPERTIES
  COMPILE_DEFINITIONS "BOOST_ASIO_HAS_CO_AWAIT;BOOST_ASIO_HAS_STD_COROUTINE")

add_executable(lyceumd main.cc)
target_link_libraries(lyceumd PRIVATE lyceum_server lyceum_services)
add_dependencies(lyceumd lyceum-worker lyceum_api_descriptors)
