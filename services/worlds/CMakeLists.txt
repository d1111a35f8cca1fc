engine_part(tanks lyceum_core)
# A battle must replay bit for bit on processors with and without fused multiply-adds.
target_compile_options(lyceum_worlds_tanks PUBLIC -ffp-contract=off)
# Pairing x with y in one register makes a tick a tenth slower.
target_compile_options(lyceum_worlds_tanks PRIVATE -fno-tree-vectorize -fno-math-errno)

engine_part(terrarium lyceum_learning_neural lyceum_search_paths)
foreach(method td q)
  ship(lyceum_worlds_terrarium terrarium terrarium_${method} ${CMAKE_CURRENT_SOURCE_DIR}/terrarium/${method}.model)
endforeach()

lyceum_library(lyceum_worlds_operations SOURCES operations/*.cc LINKS
  lyceum_worlds_tanks
  lyceum_worlds_terrarium
  lyceum_runtime)
