# Shared by the tests and the benchmarks. Eigen is slow to build and to run with sanitizers, or without optimising.
find_package(Eigen3 REQUIRED NO_MODULE)
add_library(sunder_oracle STATIC frame_oracle.cpp)
sunder_compile_options(sunder_oracle)
target_compile_definitions(sunder_oracle PRIVATE NDEBUG)
target_compile_options(sunder_oracle PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O2 -fno-sanitize=all>)
target_link_libraries(sunder_oracle PUBLIC sunder_support PRIVATE Eigen3::Eigen)
