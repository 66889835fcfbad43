arwic_tests(timeline_core)
if(ARWIC_TESTS)
  add_dependencies(timeline_inspector_test netd sample_data)
endif()
