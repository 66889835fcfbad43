arwic_library(world dat base m)
