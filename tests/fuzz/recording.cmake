arwic_fuzz(recording recording)
