arwic_tests(widgets)
