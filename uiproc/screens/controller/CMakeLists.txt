arwic_library(controller skin store)
