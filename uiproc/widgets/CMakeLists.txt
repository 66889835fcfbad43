arwic_library(widgets draw)
