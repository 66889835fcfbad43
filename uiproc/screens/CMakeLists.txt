arwic_library(screens panels store)
