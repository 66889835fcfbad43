arwic_tests(uiproc_core)
if(ARWIC_TESTS)
  add_dependencies(preview_pixels_test sample_data)
endif()
