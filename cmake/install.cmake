# The programs find each other in their folder, and the examples in ../share/lyceum from there.
install(TARGETS lyceum lyceumd lyceum-crawl lyceum-worker DESTINATION bin)
install(DIRECTORY examples DESTINATION share/lyceum)
install(DIRECTORY proto/lyceum/v1 DESTINATION share/lyceum/proto/lyceum)
# Made by scripts/build_web.
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/lyceum/web DESTINATION share/lyceum OPTIONAL)
install(DIRECTORY docs DESTINATION share/doc/lyceum)
install(FILES README.md LICENSE DESTINATION share/doc/lyceum)
install(FILES deploy/systemd/lyceum.service DESTINATION lib/systemd/system)

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/lyceum)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/share/lyceum/examples SYMBOLIC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lyceum)
set(CPACK_PACKAGE_CONTACT "The Lyceum project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Server and command line for classical AI")
set(CPACK_PACKAGE_DESCRIPTION "Planning, game moves, classification and probabilistic inference, over gRPC.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
