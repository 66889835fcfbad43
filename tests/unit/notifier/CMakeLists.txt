arwic_tests(notifications)
