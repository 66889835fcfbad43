arwic_library(panels controller)
