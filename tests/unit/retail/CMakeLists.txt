arwic_tests(skin)
