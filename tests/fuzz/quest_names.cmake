arwic_fuzz(quest_names store)
