arwic_tests(sample element_ids world)
if(ARWIC_TESTS)
  add_dependencies(sample_data_test_helpers sample_data)
endif()
