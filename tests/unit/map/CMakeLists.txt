arwic_tests(map)
