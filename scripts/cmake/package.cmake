# What is installed beside the programs, and the Debian package: `scripts/build release package`.

function(arwic_generate form file destination)
  set(output "${PROJECT_BINARY_DIR}/${destination}/${file}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${destination}")
  add_custom_command(OUTPUT "${output}" COMMAND arwic manual ${form} > "${output}" DEPENDS arwic VERBATIM)
  add_custom_target(manual_${form} ALL DEPENDS "${output}")
  install(FILES "${output}" DESTINATION "${destination}")
endfunction()

arwic_generate(man arwic.6 share/man/man6)
arwic_generate(bash arwic share/bash-completion/completions)

install(FILES scripts/cli/desktop/arwic.desktop DESTINATION share/applications)
install(FILES scripts/cli/desktop/arwic.svg DESTINATION share/icons/hicolor/scalable/apps)
install(DIRECTORY tests/data/recordings DESTINATION share/arwic)
install(DIRECTORY docs DESTINATION share/doc/arwic)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/arwic OPTIONAL)
install(FILES LICENSE DESTINATION share/doc/arwic RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Arwic authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "character builder and quest tracker for Asheron's Call")
set(CPACK_PACKAGE_DESCRIPTION
    "Arwic works with servers that run ACE: beside any other client, or alone for
everything but fighting. It comes with a practice realm and sample data; playing
on a real server needs the game's own data files.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON) # the libraries; what is found at run time follows
set(CPACK_DEBIAN_PACKAGE_DEPENDS "mesa-vulkan-drivers | vulkan-icd, fonts-inter | fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "fonts-inter, fonts-dejavu-core, libdecor-0-plugin-1-cairo | libdecor-0-plugin-1-gtk")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libjansson-dev) # the plugin headers include its header
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/check_packaging.cmake")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
