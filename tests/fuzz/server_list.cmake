arwic_fuzz(server_list store)
