arwic_tests(statesvc_core)
