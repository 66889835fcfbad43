arwic_tests(bus store element_ids)
if(ARWIC_TESTS)
  target_include_directories(e2e_test_helpers PUBLIC "${PROJECT_SOURCE_DIR}")
  add_dependencies(e2e_test_helpers arwic netd statesvc uiproc realm sample_data)
  set_tests_properties(e2e_pause_test PROPERTIES COST 1000) # it sleeps for 90 s, so it starts first
endif()
