// Series of commands, after each of which the world must keep its invariants.

#include <cstdio>

#include "fuzz/harness.h"
#include "support/ordeal.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const sunder::invariants::Fault fault = sunder::invariants::run_ordeal({data, size});
    if (!fault.empty()) std::fprintf(stderr, "%s\n", fault.c_str());
    sunder::fuzz::require(fault.empty());
    return 0;
}
