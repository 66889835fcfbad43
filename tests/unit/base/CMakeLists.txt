arwic_tests(base)
