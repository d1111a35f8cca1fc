lyceum_library(lyceum_game_base SOURCES *.cc search/*.cc EXCEPT registry.cc LINKS lyceum_core)

# Every folder with an entry.cc is a game, and a library of its own.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */entry.cc)
list(TRANSFORM entries REPLACE "/entry.cc$" "" OUTPUT_VARIABLE games)
foreach(game IN LISTS games)
  lyceum_library(lyceum_game_${game} SOURCES ${game}/*.cc LINKS lyceum_game_base)
  target_compile_options(lyceum_game_${game} PRIVATE $<$<CONFIG:Release>:-O3>)
endforeach()

list(TRANSFORM games PREPEND lyceum_game_)
lyceum_library(lyceum_games SOURCES registry.cc LINKS ${games})
target_link_libraries(lyceum_game_tree PRIVATE nlohmann_json::nlohmann_json)

lyceum_library(lyceum_games_operations SOURCES operations/*.cc LINKS lyceum_games lyceum_runtime)
