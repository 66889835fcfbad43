arwic_tests(rules world dat_writer)
