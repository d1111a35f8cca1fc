# lyceum_library(NAME SOURCES pattern... [EXCEPT file...] LINKS target...)
#
# Patterns are globs, so a new file in an existing folder needs no change here. Each library names
# only those below it, and a call in the other direction fails to link.
function(lyceum_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;EXCEPT;LINKS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARG_SOURCES})
  list(REMOVE_ITEM sources ${ARG_EXCEPT})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARG_LINKS})
endfunction()

# engine_part(FOLDER LINKS...): in services/SERVICE, the library lyceum_SERVICE_FOLDER.
function(engine_part folder)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME service)
  lyceum_library(lyceum_${service}_${folder} SOURCES ${folder}/*.cc LINKS ${ARGN})
  target_compile_options(lyceum_${service}_${folder} PRIVATE $<$<CONFIG:Release>:-O3>)
endfunction()

# Compiles a file into a library, where `lyceum::SCOPE::shipped::NAME()` gives its bytes.
function(ship target scope name file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/shipped_${name}.cc)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/shipped.cc.in ${source})
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  target_sources(${target} PRIVATE ${source})
endfunction()
