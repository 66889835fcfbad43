arwic_library(panels controller actors)
