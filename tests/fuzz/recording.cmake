arwic_fuzz(recording cli)
