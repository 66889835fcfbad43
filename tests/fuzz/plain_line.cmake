arwic_fuzz(plain_line bus_messages)
