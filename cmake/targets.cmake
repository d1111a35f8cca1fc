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
