engine_part(tanks lyceum_core)
# A battle must replay bit for bit on processors with and without fused multiply-adds.
target_compile_options(lyceum_worlds_tanks PUBLIC -ffp-contract=off)

lyceum_library(lyceum_worlds_operations SOURCES operations/*.cc LINKS
  lyceum_worlds_tanks
  lyceum_runtime)
