arwic_library(cli bus recording store element_ids world)
arwic_program(arwic bin cli)
add_dependencies(arwic calendar notifier tester timeline)
