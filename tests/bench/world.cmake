arwic_bench(world big_world cli)
