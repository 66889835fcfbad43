arwic_library(widgets draw dat)
