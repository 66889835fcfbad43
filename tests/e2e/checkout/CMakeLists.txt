add_compile_definitions(SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                        CMAKE_PROGRAM="${CMAKE_COMMAND}" COMPILER="${CMAKE_C_COMPILER}")
arwic_tests(e2e_test_helpers)
if(ARWIC_TESTS)
  add_dependencies(checkout_scripts_test arwic-bus)
endif()
