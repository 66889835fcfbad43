arwic_library(ctl bus store rules dat)
arwic_program(arwic bin ctl)
