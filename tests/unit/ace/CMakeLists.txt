arwic_tests(test_traffic)
