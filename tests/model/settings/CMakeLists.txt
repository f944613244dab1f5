torus_test(settings torus_fixtures)
torus_test(settings_files torus_fixtures)
target_compile_definitions(test_settings PRIVATE
  SETTINGS_PAGE="${PROJECT_SOURCE_DIR}/docs/guide/settings.md")
