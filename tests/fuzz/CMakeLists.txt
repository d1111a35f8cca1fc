lyceum_library(lyceum_fuzz_targets
  SOURCES *.cc
  EXCEPT main.cc replay_test.cc
  LINKS lyceum_cli lyceum_crawler lyceum_server lyceum_services lyceum_test_support)
# A fuzzer gains nothing by waiting for an answer, but a test's verdict must not depend on the clock.
target_compile_definitions(lyceum_fuzz_targets PRIVATE LYCEUM_CALL_SECONDS=$<IF:$<BOOL:${LYCEUM_FUZZ}>,0.02,2>)

if(LYCEUM_FUZZ)
  add_executable(lyceum-fuzz main.cc)
  target_link_libraries(lyceum-fuzz PRIVATE lyceum_fuzz_targets)
  target_link_options(lyceum-fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_executable(fuzz_tests replay_test.cc)
  target_link_libraries(fuzz_tests PRIVATE lyceum_fuzz_targets GTest::gmock_main)
  set_target_properties(fuzz_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(fuzz_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endif()
