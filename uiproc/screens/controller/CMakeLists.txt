arwic_library(controller skin map store)
