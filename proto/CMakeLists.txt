file(GLOB_RECURSE protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.proto)
list(TRANSFORM protos REPLACE "\\.proto$" ".pb.cc" OUTPUT_VARIABLE sources)
list(TRANSFORM protos REPLACE "\\.proto$" ".pb.h" OUTPUT_VARIABLE headers)

add_custom_command(
  OUTPUT ${sources} ${headers}
  COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out ${CMAKE_CURRENT_BINARY_DIR} ${protos}
  DEPENDS ${protos})

add_library(lyceum_proto STATIC ${sources})
target_include_directories(lyceum_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(lyceum_proto PUBLIC system::protobuf)

# With the comments, from which the server writes its API reference.
set(descriptors ${PROJECT_BINARY_DIR}/share/lyceum/api.pb)
add_custom_command(
  OUTPUT ${descriptors}
  COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --include_imports --include_source_info -o ${descriptors} ${protos}
  DEPENDS ${protos})
add_custom_target(lyceum_api_descriptors DEPENDS ${descriptors})
install(FILES ${descriptors} DESTINATION share/lyceum)
