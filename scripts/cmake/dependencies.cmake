# Outside libraries, as imported targets. scripts/packages lists the packages that hold them.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(nng CONFIG REQUIRED)

# Debian 13's msgpack-c.pc gives relative paths, which CMake refuses, and its CMake package has had three names.
find_path(msgpack_INCLUDE_DIR msgpack.h REQUIRED)
find_library(msgpack_LIBRARY NAMES msgpack-c msgpackc REQUIRED)
add_library(msgpack UNKNOWN IMPORTED)
set_target_properties(msgpack PROPERTIES IMPORTED_LOCATION "${msgpack_LIBRARY}"
                      INTERFACE_INCLUDE_DIRECTORIES "${msgpack_INCLUDE_DIR}")

# libcsv has no .pc file in older releases.
find_path(csv_INCLUDE_DIR csv.h REQUIRED)
find_library(csv_LIBRARY csv REQUIRED)
add_library(csv UNKNOWN IMPORTED)
set_target_properties(csv PROPERTIES IMPORTED_LOCATION "${csv_LIBRARY}"
                      INTERFACE_INCLUDE_DIRECTORIES "${csv_INCLUDE_DIR}")

# libbacktrace comes with GCC, among headers that another compiler must not see.
execute_process(COMMAND gcc -print-file-name= OUTPUT_VARIABLE gcc_folder OUTPUT_STRIP_TRAILING_WHITESPACE)
find_file(backtrace_HEADER backtrace.h HINTS "${gcc_folder}/include" REQUIRED)
find_library(backtrace_LIBRARY backtrace HINTS "${gcc_folder}" REQUIRED)
configure_file("${backtrace_HEADER}" include/backtrace/backtrace.h COPYONLY)
add_library(backtrace UNKNOWN IMPORTED)
set_target_properties(backtrace PROPERTIES IMPORTED_LOCATION "${backtrace_LIBRARY}"
                      INTERFACE_INCLUDE_DIRECTORIES "${PROJECT_BINARY_DIR}/include/backtrace")

foreach(name cglm dbus-1 expat fontconfig freetype2 glfw3 harfbuzz inih jansson libical libpcap libpng libsecret-1 libturbojpeg sqlite3 vulkan wayland-client x11 yajl zlib)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${name})
endforeach()
if(ARWIC_TESTS OR ARWIC_BENCH OR ARWIC_FUZZ)
  pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
endif()
