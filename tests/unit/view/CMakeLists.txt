arwic_tests(uiproc_core world_test_helpers preview_test_helpers sample_world)
if(ARWIC_TESTS)
  add_dependencies(view_actors_test sample_data)
endif()
