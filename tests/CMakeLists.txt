find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

lyceum_library(lyceum_test_support SOURCES support/scratch.cc support/process.cc support/postgres.cc LINKS lyceum_core)
target_compile_definitions(lyceum_test_support PUBLIC
  LYCEUM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  LYCEUM_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

lyceum_library(lyceum_server_support
  SOURCES support/http_socket.cc support/job_storm.cc support/loopback_site.cc support/maze_site.cc
    support/planning_tasks.cc support/swiss_storm.cc support/test_server.cc
  LINKS lyceum_test_support lyceum_runtime system::grpc)

# One program for the files of each folder.
function(lyceum_tests folder)
  string(REPLACE "/" "_" name "${folder}_tests")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(${name} ${sources})
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${ARGN} lyceum_test_support GTest::gmock_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()

lyceum_tests(services/core lyceum_core)
lyceum_tests(services/runtime lyceum_services lyceum_server_support nlohmann_json::nlohmann_json)
lyceum_tests(services/planning lyceum_planning lyceum_server_support)
lyceum_tests(clients/crawler lyceum_crawler)
lyceum_tests(server lyceum_server)
lyceum_tests(end_to_end lyceum_server_support nlohmann_json::nlohmann_json)
add_dependencies(end_to_end_tests lyceum lyceumd)
# One test finds every method by reflection.
set_property(TARGET end_to_end_tests PROPERTY LINK_LIBRARY_OVERRIDE_lyceum_proto WHOLE_ARCHIVE)

# Each folder of these services is a library with tests of its own.
foreach(service applications inference learning logic search worlds)
  file(GLOB found CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/services/${service} services/${service}/*/*_test.cc)
  list(TRANSFORM found REPLACE "/.*" "")
  list(REMOVE_DUPLICATES found)
  foreach(folder IN LISTS found)
    lyceum_tests(services/${service}/${folder} lyceum_${service}_${folder})
  endforeach()
endforeach()

file(GLOB game_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} services/games/*/*_test.cc)
list(TRANSFORM game_tests REPLACE "^services/games/([^/]*)/.*" "\\1" OUTPUT_VARIABLE games)
list(REMOVE_DUPLICATES games)
foreach(game IN LISTS games)
  lyceum_tests(services/games/${game} lyceum_game_${game})
endforeach()
target_link_libraries(services_games_training_tests PRIVATE lyceum_game_tictactoe)

add_subdirectory(fuzz)
