# What is installed, and the packages made of it. The folders have fixed names, since the program
# and the library find their data from their own place.
include(CMakePackageConfigHelpers)
configure_file(cmake/torus.pc.in torus.pc @ONLY)
write_basic_package_version_file(torusConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS torus torus_cli EXPORT torusTargets RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(TARGETS torus_netlist DESTINATION libexec)
if(TARGET torus_mpi)
  install(TARGETS torus_mpi DESTINATION lib)
  add_dependencies(torus_cli torus_mpi)
endif()
install(DIRECTORY include/torus DESTINATION include)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/torus DESTINATION lib OPTIONAL)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/torus-checker DESTINATION lib)
install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ DESTINATION share)
install(DIRECTORY docs examples DESTINATION share/doc/torus)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/torus)
install(FILES ${PROJECT_BINARY_DIR}/torus.pc DESTINATION lib/pkgconfig)
install(EXPORT torusTargets NAMESPACE torus:: DESTINATION lib/cmake/torus)
install(FILES cmake/torusConfig.cmake cmake/torusSystemC.cmake
              ${PROJECT_BINARY_DIR}/torusConfigVersion.cmake DESTINATION lib/cmake/torus)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The torus developers")
set(CPACK_PACKAGE_DESCRIPTION
  "A synthesizable six-port router, a C model that matches it at every pin on
every cycle, and the program and library that simulate, check and synthesize it.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
file(WRITE ${PROJECT_BINARY_DIR}/debian/triggers "activate-noawait ldconfig\n")
file(WRITE ${PROJECT_BINARY_DIR}/debian/shlibs "libtorus 0 torus (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  ${PROJECT_BINARY_DIR}/debian/triggers ${PROJECT_BINARY_DIR}/debian/shlibs)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "verilator, g++, make, zlib1g-dev, yosys, opensta, qflow-tech-osu018")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot, nextpnr-ice40")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, gtkwave, iverilog, libsystemc-dev, openmpi-bin, pkg-config")

# Everything but the project's own entries is left out, such as build folders and the files of runs.
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME torus-${PROJECT_VERSION})
file(GLOB strangers ${PROJECT_SOURCE_DIR}/*)
list(FILTER strangers EXCLUDE REGEX
  "/(\\.ci|\\.clang-[a-z]+|CHANGELOG\\.md|CMakeLists\\.txt|README\\.md|cli|cmake|docs|examples|include|model|rtl|run|sim|synth|tb|tests|util)$")
list(APPEND strangers ${PROJECT_SOURCE_DIR}/torus-failure ${PROJECT_SOURCE_DIR}/torus-synth)
list(TRANSFORM strangers REPLACE "[][+.*()^$?|]" "\\\\\\0")
list(TRANSFORM strangers REPLACE ".+" "^\\0(/|$)" OUTPUT_VARIABLE CPACK_SOURCE_IGNORE_FILES)
include(CPack)
