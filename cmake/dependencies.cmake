# Everything comes from the system; scripts/packages.txt names the Debian packages.
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(CURL REQUIRED)
find_package(Eigen3 3.4 CONFIG REQUIRED)
find_package(FastFloat CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(gumbo REQUIRED IMPORTED_TARGET gumbo)
find_package(PostgreSQL REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(Protobuf MODULE REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

# Highway's headers without its library, for the widths that services/core/simd.h chooses among.
find_path(HIGHWAY_HEADERS hwy/highway.h REQUIRED)
add_library(system::highway INTERFACE IMPORTED)
target_include_directories(system::highway INTERFACE ${HIGHWAY_HEADERS})
target_compile_definitions(system::highway INTERFACE HWY_IS_DEBUG_BUILD=0)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  target_compile_definitions(system::highway INTERFACE
    "HWY_DISABLED_TARGETS=~(HWY_SCALAR|HWY_EMU128|HWY_AVX2|HWY_AVX3)")
else()
  target_compile_definitions(system::highway INTERFACE HWY_COMPILE_ONLY_STATIC)
endif()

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
import_archives(system::cadical NAMES cadical)
import_archives(system::csv NAMES csv)
import_archives(system::png NAMES png16 NEEDS ZLIB::ZLIB)
import_archives(system::pugixml NAMES pugixml)
import_archives(system::re2 NAMES re2 NEEDS system::abseil)
import_archives(system::utf8proc NAMES utf8proc)
import_archives(system::grpc
  NAMES grpc++ grpc++_reflection grpc gpr upb address_sorting cares
  NEEDS system::re2 system::protobuf system::abseil OpenSSL::SSL ZLIB::ZLIB)

# A program WITHOUT_TLS copies OpenSSL's few hashing functions, and saves loading the whole library.
find_library(ARCHIVE_crypto libcrypto.a REQUIRED)
add_library(system::sha256 INTERFACE IMPORTED)
target_link_libraries(system::sha256 INTERFACE
  $<IF:$<BOOL:$<TARGET_PROPERTY:WITHOUT_TLS>>,${ARCHIVE_crypto},OpenSSL::Crypto>)
