arwic_tests(sample rules)
if(ARWIC_TESTS)
  add_dependencies(sample_test_helpers sample_data)
endif()
