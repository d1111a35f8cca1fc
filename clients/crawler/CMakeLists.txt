lyceum_library(lyceum_crawler SOURCES *.cc EXCEPT main.cc
  LINKS lyceum_learning_models CURL::libcurl PkgConfig::gumbo system::re2)

# A program of its own, so that `lyceum` need not load libcurl and the server cannot reach it.
add_executable(lyceum-crawl main.cc)
target_link_libraries(lyceum-crawl PRIVATE lyceum_crawler CLI11::CLI11 nlohmann_json::nlohmann_json)
add_dependencies(lyceum lyceum-crawl)
