file(STRINGS torus.f rtl_files)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS torus.f)
file(GLOB cover_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cover/*.svh)
torus_share(rtl torus.f ${rtl_files} ${cover_files})
