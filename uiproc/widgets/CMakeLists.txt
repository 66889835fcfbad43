arwic_library(widgets draw dat bus_messages)
