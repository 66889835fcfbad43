arwic_tests(preview)
