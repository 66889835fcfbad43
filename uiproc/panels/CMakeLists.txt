arwic_library(panels controller world_view)
