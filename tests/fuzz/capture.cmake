arwic_fuzz(capture test_traffic)
