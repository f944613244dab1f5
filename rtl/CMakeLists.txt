file(STRINGS torus.f rtl_files)
file(GLOB cover_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cover/*.svh)
torus_share(rtl torus.f ${rtl_files} ${cover_files})
