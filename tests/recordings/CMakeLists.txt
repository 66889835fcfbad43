# Every .jsonl file under this folder is a test, run by `arwic test`.
if(ARWIC_TESTS)
  file(GLOB_RECURSE recordings CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.jsonl)
  foreach(recording ${recordings})
    string(REGEX REPLACE "\\.jsonl$" "" name "recordings/${recording}")
    add_test(NAME "${name}" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
             COMMAND arwic test --timeout 280 --out "${CMAKE_CURRENT_BINARY_DIR}/failures" "tests/recordings/${recording}")
    set_tests_properties("${name}" PROPERTIES TIMEOUT 300)
  endforeach()
endif()
