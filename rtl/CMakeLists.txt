file(STRINGS torus.f rtl_files)
torus_share(rtl torus.f ${rtl_files})
