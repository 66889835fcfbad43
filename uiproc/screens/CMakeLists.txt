arwic_library(screens skin store)
