arwic_tests(store)
