arwic_library(skin widgets element_ids)
