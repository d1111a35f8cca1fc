
lyceum_library(lyceum_applications_operations SOURCES operations/*.cc LINKS
  lyceum_runtime)
