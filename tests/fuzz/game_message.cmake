arwic_fuzz(game_message test_traffic)
