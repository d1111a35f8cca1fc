# Everything comes from the system; scripts/packages.txt names the Debian packages.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(Protobuf MODULE REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# gRPC, Protocol Buffers and Abseil are linked statically: loading their many shared libraries
# takes several times as long as solving a small task.
function(import_archives target)
  cmake_parse_arguments(ARG "" "" "NAMES;NEEDS" ${ARGN})
  set(members "")
  foreach(name IN LISTS ARG_NAMES)
    find_library(ARCHIVE_${name} lib${name}.a REQUIRED)
    add_library(archive::${name} STATIC IMPORTED)
    set_target_properties(archive::${name} PROPERTIES IMPORTED_LOCATION ${ARCHIVE_${name}})
    target_link_libraries(archive::${name} INTERFACE ${ARG_NEEDS})
    list(APPEND members archive::${name})
  endforeach()
  list(JOIN members "," group)
  add_library(${target} INTERFACE IMPORTED)
  target_link_libraries(${target} INTERFACE "$<LINK_GROUP:RESCAN,${group}>")
endfunction()

find_library(ARCHIVE_absl_base libabsl_base.a REQUIRED)
cmake_path(GET ARCHIVE_absl_base PARENT_PATH abseil_directory)
file(GLOB abseil_names RELATIVE ${abseil_directory} ${abseil_directory}/libabsl_*.a)
list(TRANSFORM abseil_names REPLACE "^lib(.*)\\.a$" "\\1")
import_archives(system::abseil NAMES ${abseil_names} NEEDS Threads::Threads)
import_archives(system::protobuf NAMES protobuf NEEDS ZLIB::ZLIB)
import_archives(system::grpc
  NAMES grpc++ grpc++_reflection grpc gpr upb address_sorting re2 cares
  NEEDS system::protobuf system::abseil OpenSSL::SSL ZLIB::ZLIB)
