arwic_fuzz(world world)
