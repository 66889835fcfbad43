arwic_library(notifications store PkgConfig::dbus-1)
arwic_program(notifier libexec/arwic notifications)
