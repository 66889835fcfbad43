arwic_tests(ctl)
