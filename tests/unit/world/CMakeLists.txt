arwic_tests(world dat_test_helpers)
