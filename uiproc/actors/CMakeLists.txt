arwic_library(actors world_view rules)
