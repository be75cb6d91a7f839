/* The jobs of benches/numbers.rs in Arb, on one thread. Every result is rigorous.
 *
 * Usage: arb JOB FILE, where FILE holds the job's columns of doubles, one after another.
 * It prints the median milliseconds, and the ends of an enclosure of the sum of the results.
 */

#include <arb.h>
#include <arb_hypgeom.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* One limb, at which Arb is fastest. */
enum { BITS = 64, RUNS = 5, MAX_NEWTON_STEPS = 60 };
/* Half the relative width of an enclosure of a root. */
static const double MARGIN = 4e-13;

static void require(int condition, const char *problem) {
    if (!condition) {
        fprintf(stderr, "error: %s\n", problem);
        exit(1);
    }
}

/* Adds the interval within MARGIN of a root. */
static void add_root(arb_t total, double root, arb_t scratch) {
    arb_set_d(scratch, root);
    mag_set_d(arb_radref(scratch), root * MARGIN * 1.001);
    arb_add(total, total, scratch, BITS);
}

/* Newton's method in -log(1 - p), in which kl is convex. */
static double guess_kl_upper(double q, double c) {
    double entropy = q * log(q) + (1 - q) * log1p(-q);
    double t = -log1p(-q) + (c + sqrt(c * c + 2 * q * (1 - q) * c)) / (1 - q);
    for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
        double p = -expm1(-t), step = (entropy - q * log(p) + (1 - q) * t - c) / (1 - q / p);
        t -= step;
        if (fabs(step) < 1e-9 * t) break;
    }
    return -expm1(-t);
}

/* Columns: q, c. */
static void kl_inverses(arb_t total, const double *data, size_t length) {
    size_t count = length / 2;
    arb_ptr all = _arb_vec_init(6), q = all, not_q = all + 1, c = all + 2, p = all + 3, kl = all + 4, t = all + 5;
    for (size_t i = 0; i < count; i++) {
        double guess = guess_kl_upper(data[i], data[count + i]);
        arb_set_d(q, data[i]);
        arb_set_d(c, data[count + i]);
        arb_sub_ui(not_q, q, 1, BITS);
        for (int side = -1; side <= 1; side += 2) {
            arb_set_d(p, guess * (1 + side * MARGIN));
            arb_div(t, q, p, BITS);
            arb_log(t, t, BITS);
            arb_mul(kl, q, t, BITS);
            arb_sub_ui(t, p, 1, BITS);
            arb_div(t, not_q, t, BITS);
            arb_log(t, t, BITS);
            arb_submul(kl, not_q, t, BITS);
            require(side < 0 ? arb_lt(kl, c) : arb_gt(kl, c) && arb_gt(p, q), "a kl inverse was not proved");
        }
        add_root(total, guess, t);
    }
    _arb_vec_clear(all, 6);
}

/* Columns: the mean and deviation of the first Gaussian, then of the second. */
static void gaussian_kl(arb_t total, const double *data, size_t length) {
    size_t count = length / 4;
    arb_ptr all = _arb_vec_init(4), gap = all, ratio = all + 1, s2 = all + 2, t = all + 3;
    for (size_t i = 0; i < count; i++) {
        arb_set_d(gap, data[i]);
        arb_set_d(ratio, data[count + i]);
        arb_set_d(t, data[2 * count + i]);
        arb_set_d(s2, data[3 * count + i]);
        arb_sub(gap, gap, t, BITS);
        arb_div(gap, gap, s2, BITS);
        arb_div(ratio, ratio, s2, BITS);
        arb_sqr(t, gap, BITS);
        arb_addmul(t, ratio, ratio, BITS);
        arb_sub_ui(t, t, 1, BITS);
        arb_mul_2exp_si(t, t, -1);
        arb_log(ratio, ratio, BITS);
        arb_sub(t, t, ratio, BITS);
        arb_add(total, total, t, BITS);
    }
    _arb_vec_clear(all, 4);
}

/* Newton's method on log P(X <= k), from the normal approximation. Doubles lose too much of lgamma(n). */
static double guess_binomial_upper(double k, double n, double d) {
    long double log_ways = lgammal(n + 1) - lgammal(k + 1) - lgammal(n - k + 1);
    double p = (k + 1 + sqrt(-2 * log(d) * k)) / n;
    for (int i = 0; i < MAX_NEWTON_STEPS; i++) {
        double term = 1, sum = 1;
        for (double j = k; j > 0 && term > 1e-17; j--) sum += term *= j * (1 - p) / ((n - j + 1) * p);
        double step = (log_ways + k * logl(p) + (n - k) * log1pl(-p) + log(sum / d)) * sum * (1 - p) / (n - k);
        p += step;
        if (fabs(step) < 1e-9 * p) break;
    }
    return p;
}

/* P(X <= k) - d, with more bits for as long as its sign is in doubt. */
static void binomial_excess(arb_t excess, double k, double n, double d, double chance) {
    static slong bits = BITS;
    arb_ptr all = _arb_vec_init(4), a = all, b = all + 1, p = all + 2, rest = all + 3;
    arb_set_d(a, k + 1);
    arb_set_d(b, n - k);
    arb_set_d(p, chance);
    for (;; bits *= 2) {
        require(bits < 1 << 16, "a binomial tail was not enclosed");
        arb_set_d(rest, d);
        arb_hypgeom_beta_lower(excess, a, b, p, 1, bits);
        arb_add(excess, excess, rest, bits);
        arb_sub_ui(excess, excess, 1, bits);
        arb_neg(excess, excess);
        if (!arb_contains_zero(excess)) break;
    }
    _arb_vec_clear(all, 4);
}

/* One row: k, n, d. */
static void clopper_pearson(arb_t total, const double *data, size_t length) {
    require(length == 3, "expected k, n and d");
    double k = data[0], n = data[1], d = data[2], p = guess_binomial_upper(k, n, d);
    arb_t excess;
    arb_init(excess);
    for (int side = -1; side <= 1; side += 2) {
        binomial_excess(excess, k, n, d, p * (1 + side * MARGIN));
        require(side < 0 ? arb_is_positive(excess) : arb_is_negative(excess), "the limit was not proved");
    }
    add_root(total, p, excess);
    arb_clear(excess);
}

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int count, char **arguments) {
    require(count == 3, "usage: arb JOB FILE");
    void (*job)(arb_t, const double *, size_t) = NULL;
    if (!strcmp(arguments[1], "kl-inverses")) job = kl_inverses;
    if (!strcmp(arguments[1], "gaussian-kl")) job = gaussian_kl;
    if (!strcmp(arguments[1], "clopper-pearson")) job = clopper_pearson;
    FILE *file = fopen(arguments[2], "rb");
    require(job && file && !fseek(file, 0, SEEK_END), "no such job or file");
    size_t length = ftell(file) / sizeof(double);
    double *data = malloc(length * sizeof(double)), times[RUNS];
    rewind(file);
    require(data && fread(data, sizeof(double), length, file) == length, "cannot read the file");

    arb_t total;
    arb_init(total);
    for (int run = 0; run < RUNS; run++) {
        arb_zero(total);
        double start = milliseconds();
        job(total, data, length);
        times[run] = milliseconds() - start;
    }
    qsort(times, RUNS, sizeof(double), by_size);
    arf_t lo, hi;
    arf_init(lo);
    arf_init(hi);
    arb_get_interval_arf(lo, hi, total, BITS);
    printf("%g %.17g %.17g\n", times[RUNS / 2], arf_get_d(lo, ARF_RND_FLOOR), arf_get_d(hi, ARF_RND_CEIL));
    return 0;
}
