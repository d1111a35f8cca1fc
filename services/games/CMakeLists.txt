lyceum_library(lyceum_game_base SOURCES *.cc search/*.cc EXCEPT registry.cc LINKS lyceum_core)
lyceum_library(lyceum_game_training SOURCES training/*.cc LINKS lyceum_game_base lyceum_learning_neural)
target_compile_options(lyceum_game_training PRIVATE $<$<CONFIG:Release>:-O3>)

# Every folder with an entry.cc is a game, and a library of its own.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */entry.cc)
list(TRANSFORM entries REPLACE "/entry.cc$" "" OUTPUT_VARIABLE games)
foreach(game IN LISTS games)
  lyceum_library(lyceum_game_${game} SOURCES ${game}/*.cc LINKS lyceum_game_training)
  target_compile_options(lyceum_game_${game} PRIVATE $<$<CONFIG:Release>:-O3>)
  file(GLOB model CONFIGURE_DEPENDS ${game}/network.model)
  if(model)
    ship(lyceum_game_${game} games ${game}_model ${model})
  endif()
endforeach()

add_executable(tabulate_bearoffs backgammon/tabulate/main.cc backgammon/plays.cc)
target_include_directories(tabulate_bearoffs PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(tabulate_bearoffs PRIVATE -ffp-contract=off)
set_target_properties(tabulate_bearoffs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT bearoffs.bin COMMAND tabulate_bearoffs bearoffs.bin DEPENDS tabulate_bearoffs)
ship(lyceum_game_backgammon games backgammon_bearoffs ${CMAKE_CURRENT_BINARY_DIR}/bearoffs.bin)

list(TRANSFORM games PREPEND lyceum_game_)
lyceum_library(lyceum_games SOURCES registry.cc LINKS ${games})
target_link_libraries(lyceum_game_dominoes PUBLIC lyceum_inference_fitting)
foreach(number RANGE 6)
  ship(lyceum_game_dominoes games Number${number} ${CMAKE_CURRENT_SOURCE_DIR}/dominoes/networks/${number}.bif)
endforeach()
target_link_libraries(lyceum_game_tree PRIVATE nlohmann_json::nlohmann_json)

lyceum_library(lyceum_game_prediction SOURCES prediction/*.cc LINKS lyceum_core)

lyceum_library(lyceum_games_operations SOURCES operations/*.cc LINKS lyceum_games lyceum_game_prediction lyceum_runtime)
