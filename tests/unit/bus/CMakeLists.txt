arwic_tests(bus)
