arwic_library(statesvc_core bus store)
arwic_program(statesvc ${ARWIC_LIBEXEC} statesvc_core)
