cmake_minimum_required(VERSION 3.25)
project(Lyceum VERSION 0.1.0 LANGUAGES CXX)

option(LYCEUM_TESTS "Build the tests and benchmarks" OFF)
option(LYCEUM_FUZZ "Link the targets of tests/fuzz with libFuzzer" OFF)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(proto)
add_subdirectory(services)
add_subdirectory(server)
add_subdirectory(clients/cli)
add_subdirectory(clients/crawler)
add_subdirectory(clients/minizinc)
include(cmake/install.cmake)

if(LYCEUM_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(benchmarks)
endif()
