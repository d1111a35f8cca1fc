
lyceum_library(lyceum_worlds_operations SOURCES operations/*.cc LINKS
  lyceum_runtime)
