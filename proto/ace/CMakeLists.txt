arwic_library(ace bus_messages)
