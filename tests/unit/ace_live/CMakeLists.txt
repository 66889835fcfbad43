arwic_tests(netd_core)
