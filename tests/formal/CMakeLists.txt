# The other proofs and parameter sets take minutes; see docs/internals/proofs.md.
torus_add_run(formal ${CMAKE_CURRENT_SOURCE_DIR}/prove --quick allocator apb arbiter crossing intake
              ring reliable stream)
