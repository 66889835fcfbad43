arwic_fuzz(quest_lines rules)
