arwic_fuzz(datagram test_traffic)
