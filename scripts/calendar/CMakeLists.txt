# Of the three libraries that libical.pc names, --as-needed keeps one.
arwic_program(calendar libexec/arwic base PkgConfig::jansson PkgConfig::libical)
