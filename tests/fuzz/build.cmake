arwic_fuzz(build rules)
