arwic_library(skin widgets rules dat)
