arwic_tests(screens)
if(ARWIC_TESTS)
  add_dependencies(screens_test_helpers sample_data)
endif()
