arwic_tests(rules)
