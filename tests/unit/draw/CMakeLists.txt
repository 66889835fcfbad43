arwic_tests(draw)
