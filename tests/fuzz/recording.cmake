arwic_fuzz(recording tester_core)
