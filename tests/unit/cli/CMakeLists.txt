arwic_tests(cli)
