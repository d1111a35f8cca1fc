lyceum_library(lyceum_core SOURCES core/*.cc LINKS system::abseil fmt::fmt Boost::headers Threads::Threads ZLIB::ZLIB)

lyceum_library(lyceum_runtime
  SOURCES runtime/*.cc
  EXCEPT runtime/worker_main.cc
  LINKS lyceum_core lyceum_proto system::sha256 ZLIB::ZLIB)

add_subdirectory(applications)
add_subdirectory(games)
add_subdirectory(inference)
add_subdirectory(learning)
add_subdirectory(logic)
add_subdirectory(planning)
add_subdirectory(search)
add_subdirectory(worlds)

lyceum_library(lyceum_services SOURCES all_*.cc LINKS
  lyceum_applications_operations
  lyceum_games_operations
  lyceum_inference_operations
  lyceum_learning_operations
  lyceum_logic_operations
  lyceum_planning_operations
  lyceum_search_operations
  lyceum_worlds_operations)

add_executable(lyceum-worker runtime/worker_main.cc)
target_link_libraries(lyceum-worker PRIVATE lyceum_services)
set_target_properties(lyceum-worker PROPERTIES WITHOUT_TLS ON)
