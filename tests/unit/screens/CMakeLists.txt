arwic_tests(screens statesvc_core)
if(ARWIC_TESTS)
  add_dependencies(screens_test_helpers sample_data)
endif()
