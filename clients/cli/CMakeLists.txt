lyceum_library(lyceum_cli SOURCES *.cc */*.cc EXCEPT main.cc LINKS lyceum_runtime system::grpc)

set_source_files_properties(gtp_command.cc PROPERTIES COMPILE_DEFINITIONS LYCEUM_VERSION="${PROJECT_VERSION}")

add_executable(lyceum main.cc)
target_compile_definitions(lyceum PRIVATE LYCEUM_VERSION="${PROJECT_VERSION}")
target_link_libraries(lyceum PRIVATE lyceum_cli CLI11::CLI11)
add_dependencies(lyceum lyceum-worker)
