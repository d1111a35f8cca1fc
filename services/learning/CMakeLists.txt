# learning_part(FOLDER LINKS...): a library of the folder's sources.
function(learning_part folder)
  lyceum_library(lyceum_learning_${folder} SOURCES ${folder}/*.cc LINKS ${ARGN})
  target_compile_options(lyceum_learning_${folder} PRIVATE $<$<CONFIG:Release>:-O3>)
endfunction()

learning_part(data lyceum_core Eigen3::Eigen system::highway system::utf8proc)
learning_part(input lyceum_learning_data FastFloat::fast_float system::csv)
learning_part(bayes lyceum_learning_input)
learning_part(linear lyceum_learning_input)
learning_part(neural lyceum_learning_input)
learning_part(neighbours lyceum_learning_input)
learning_part(trees lyceum_learning_input)
