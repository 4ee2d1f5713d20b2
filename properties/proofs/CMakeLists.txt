# Z3 is needed here and nowhere else.
find_package(PkgConfig REQUIRED)
pkg_check_modules(z3 REQUIRED IMPORTED_TARGET z3)

# A unit lies in the build folder, where the .clang-tidy of this one does not hold.
set(GRIDLAW_UNITY OFF)

gridlaw_tests(proof_tests FILES *.cpp LINK gridlaw_harness PkgConfig::z3)
target_compile_definitions(proof_tests PRIVATE GRIDLAW_COMMAND="$<TARGET_FILE:gridlaw>"
                           GRIDLAW_CASES_DIR="${CMAKE_CURRENT_BINARY_DIR}/cases")
