add_compile_definitions(SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" BUILD_FOLDER="${PROJECT_BINARY_DIR}"
                        CMAKE_PROGRAM="${CMAKE_COMMAND}" COMPILER="${CMAKE_C_COMPILER}")
arwic_tests(e2e_test_helpers)
if(ARWIC_TESTS)
  add_dependencies(checkout_scripts_test arwic-bus)
  add_test(NAME checkout_links COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/links.py" "${PROJECT_SOURCE_DIR}")
  add_test(NAME checkout_recipes_slow CONFIGURATIONS slow
           COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/recipes.py" "${PROJECT_SOURCE_DIR}")
  set_tests_properties(checkout_recipes_slow PROPERTIES COST 1000 TIMEOUT 1800 ENVIRONMENT DBUS_SESSION_BUS_ADDRESS=disabled:)
endif()
