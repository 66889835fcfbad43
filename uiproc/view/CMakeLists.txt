arwic_library(world_view scene world Threads::Threads)
