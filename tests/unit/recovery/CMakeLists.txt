arwic_tests(statesvc_core)
if(ARWIC_TESTS)
  target_link_options(recovery_test_helpers PUBLIC LINKER:--wrap=clock_now,--wrap=clock_wall,--wrap=clock_boot_time
                      LINKER:--undefined=fdatasync)
  add_dependencies(recovery_test_helpers sample_data)
endif()
