arwic_tests(replayer)
