arwic_library(controller skin)
