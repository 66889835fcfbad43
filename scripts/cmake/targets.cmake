# The few kinds of target that folders declare.

function(arwic_add_folders)
  foreach(top ${ARGN})
    file(GLOB_RECURSE lists CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${top}/CMakeLists.txt")
    foreach(list ${lists})
      get_filename_component(folder "${list}" DIRECTORY)
      add_subdirectory("${folder}")
    endforeach()
  endforeach()
endfunction()

# arwic_library(NAME links...): the C files in this folder and in subfolders that have no CMakeLists.txt, less main.c.
# Headers are included by their path from the top ("common/base/log.h"), and that path resolves only
# for targets that link the folder, so an include against the grain fails to compile.
function(arwic_library name)
  file(GLOB candidates CONFIGURE_DEPENDS *.c */*.c)
  list(FILTER candidates EXCLUDE REGEX "/main\\.c$")
  set(sources "")
  foreach(source ${candidates})
    get_filename_component(holder "${source}" DIRECTORY)
    if(holder STREQUAL CMAKE_CURRENT_SOURCE_DIR OR NOT EXISTS "${holder}/CMakeLists.txt")
      list(APPEND sources "${source}")
    endif()
  endforeach()
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})

  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  set(view "${PROJECT_BINARY_DIR}/include/${name}")
  get_filename_component(parent "${view}/${folder}" DIRECTORY)
  file(MAKE_DIRECTORY "${parent}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${view}/${folder}" SYMBOLIC)
  target_include_directories(${name} PUBLIC "${view}")
endfunction()

# arwic_program(NAME DIRECTORY links...): this folder's main.c, built and installed in DIRECTORY.
function(arwic_program name directory)
  add_executable(${name} main.c)
  target_link_libraries(${name} PRIVATE crash ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${directory}")
  install(TARGETS ${name} RUNTIME DESTINATION "${directory}")
endfunction()

# arwic_tests(links...): each *_test.c here is a cmocka program named FOLDER_FILE; other C files are shared.
function(arwic_tests)
  if(NOT ARWIC_TESTS)
    return()
  endif()
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  file(GLOB tests CONFIGURE_DEPENDS *_test.c)
  file(GLOB helpers CONFIGURE_DEPENDS *.c)
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
  set(links test_support ${ARGN})
  if(helpers)
    arwic_test_helpers(${folder}_test_helpers "${helpers}" ${links})
    set(links ${folder}_test_helpers)
  endif()
  foreach(source ${tests})
    get_filename_component(stem "${source}" NAME_WE)
    set(name ${folder}_${stem})
    add_executable(${name} "${source}")
    target_link_libraries(${name} PRIVATE ${links})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/tests")
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT DBUS_SESSION_BUS_ADDRESS=disabled:)
  endforeach()
endfunction()

function(arwic_test_helpers name sources)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# arwic_fuzz(NAME links...): NAME.c here, under libFuzzer or as a quick seeded test.
function(arwic_fuzz name)
  add_executable(fuzz_${name} ${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_driver ${ARGN})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/tests")
  add_test(NAME fuzz_${name} COMMAND fuzz_${name})
endfunction()

# arwic_bench(NAME links...): NAME.c here, run by scripts/bench.
function(arwic_bench name)
  add_executable(bench_${name} ${name}.c)
  target_link_libraries(bench_${name} PRIVATE ${ARGN})
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec/bench")
endfunction()
