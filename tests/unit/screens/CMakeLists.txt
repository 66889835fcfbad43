arwic_tests(screens statesvc_core sample_world)
if(ARWIC_TESTS)
  add_dependencies(screens_test_helpers sample_data)
endif()
