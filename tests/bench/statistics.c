#include "harness/statistics.h"
#include "check.h"

static series counting_from(double first, int count) {
  series values = {};
  for (int i = count - 1; i >= 0; i--) series_add(&values, first + i);
  return values;
}

TEST(the_interval_of_a_median_has_the_ranks_of_the_sign_test) {
  static const struct {
    int count, low, high;
  } ranks[] = {{1, 1, 1}, {6, 1, 6}, {9, 2, 8}, {20, 6, 15}, {100, 40, 61}, {2000, 956, 1045}};
  for (size_t i = 0; i < sizeof ranks / sizeof *ranks; i++) {
    series values = counting_from(1, ranks[i].count);
    estimate found = estimate_median(&values);
    CHECK_NEAR(found.median, (ranks[i].count + 1) / 2.0, 0);
    CHECK_EQUAL(found.low, ranks[i].low);
    CHECK_EQUAL(found.high, ranks[i].high);
    series_free(&values);
  }
}

TEST(the_interval_holds_the_true_median_of_skewed_samples_nineteen_times_in_twenty) {
  int held = 0;
  for (int attempt = 0; attempt < 1000; attempt++) {
    series values = {};
    for (int i = 0; i < 17; i++) series_add(&values, -log((random_bits() + 1.0) / 0x1p32));
    estimate found = estimate_median(&values);
    held += found.low <= M_LN2 && M_LN2 <= found.high;
    series_free(&values);
  }
  CHECK_NEAR(held, 951, 20);
}

TEST(paired_samples_cancel_a_drift_that_dwarfs_the_difference) {
  series slow = {}, fast = {};
  for (int i = 1; i <= 10; i++) {
    series_add(&slow, 110 * i);
    series_add(&fast, 100 * i);
  }
  estimate ratio = estimate_ratio(&slow, &fast);
  CHECK_NEAR(ratio.low, 1.1, 1e-12);
  CHECK_NEAR(ratio.high, 1.1, 1e-12);
  CHECK(ratio_is_a_win(ratio));
  CHECK(!ratio_is_a_win(estimate_ratio(&slow, &slow)));
  series_free(&slow);
  series_free(&fast);
}

TEST(only_a_real_shift_is_significant) {
  series base = counting_from(1, 10), near = counting_from(2, 10), far = counting_from(11, 10);
  CHECK_NEAR(chance_of_shift(&base, &base), 1, 0);
  CHECK(chance_of_shift(&base, &near) > 0.4);
  /* U is 0 against a mean of 50 and a deviation of sqrt(175). */
  CHECK_NEAR(chance_of_shift(&base, &far), 0.000183, 1e-6);
  CHECK_NEAR(chance_of_shift(&far, &base), 0.000183, 1e-6);
  series_free(&base);
  series_free(&near);
  series_free(&far);
}
