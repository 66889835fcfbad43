arwic_fuzz(relay test_traffic)
