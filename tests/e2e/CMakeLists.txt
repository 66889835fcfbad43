arwic_tests(bus store element_ids)
if(ARWIC_TESTS)
  target_include_directories(e2e_test_helpers PUBLIC "${PROJECT_SOURCE_DIR}")
  add_dependencies(e2e_test_helpers arwic netd statesvc uiproc realm sample_data)
  # Only `scripts/test --slow` runs this one. It sleeps for 90 s, so it starts first.
  add_test(NAME e2e_pause_test_slow COMMAND e2e_pause_test --slow CONFIGURATIONS slow)
  set_tests_properties(e2e_pause_test_slow PROPERTIES COST 1000 TIMEOUT 300)
endif()
