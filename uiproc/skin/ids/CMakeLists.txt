arwic_library(element_ids rules dat)
