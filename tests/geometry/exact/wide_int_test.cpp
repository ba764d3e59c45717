#include "geometry/exact/wide_int.h"

#include <gtest/gtest.h>

#include "base/random.h"

namespace sunder {
namespace {

TEST(WideInt, KeepsTheLastBitOfAProductOfThree) {
    // (n + 1)(n - 1) m = n² m - m
    Random random(1);
    for (u32 i = 0; i < 1000; ++i) {
        const i64 n = static_cast<i64>(random.bits()) / 2;
        const i64 m = static_cast<i64>(random.bits()) | 1;
        const WideInt difference = WideInt(n) * n * m - WideInt(n + 1) * (n - 1) * m;
        EXPECT_EQ((difference - WideInt(m)).sign(), 0);
        EXPECT_EQ(difference.sign(), m < 0 ? -1 : 1);
        EXPECT_NEAR((WideInt(n) * n * m).to_double() / (double(n) * double(n) * double(m)), 1, 1e-14);
    }
}

TEST(WideInt, TellsANearlySingularDeterminantFromASingularOne) {
    const IVec3 a{i64{1} << 61, (i64{1} << 60) + 1, 3};
    const IVec3 b{-(i64{1} << 59), 7, i64{1} << 61};
    EXPECT_EQ(exact_determinant(a, b, a + b).sign(), 0);
    EXPECT_EQ(exact_determinant(a, b, a + b + IVec3{0, 0, 1}).sign(), 1);
}

}  // namespace
}  // namespace sunder
