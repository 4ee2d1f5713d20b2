# Z3 is needed here and nowhere else.
find_package(PkgConfig REQUIRED)
pkg_check_modules(z3 REQUIRED IMPORTED_TARGET z3)

gridlaw_tests(proof_tests FILES *.cpp LINK gridlaw::engine PkgConfig::z3)
