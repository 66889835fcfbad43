arwic_tests(statesvc_core netd_core test_traffic)
if(ARWIC_TESTS)
  add_dependencies(character_rules_test sample_data)
endif()
