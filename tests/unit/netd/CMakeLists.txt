arwic_tests(test_traffic PkgConfig::zlib)
if(ARWIC_TESTS)
  add_dependencies(netd_service_test netd)
endif()
