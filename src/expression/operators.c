#include "operators.h"

#include "metastab/base/numbers.h"

#include <gsl/gsl_sf_erf.h>
#include <gsl/gsl_sf_gamma.h>
#include <gsl/gsl_sf_psi.h>

static double negative_of(double a)
{
    return -a;
}

static double square_of(double a)
{
    return a * a;
}

static double sign_of(double a)
{
    return (a > 0) - (a < 0);
}

/* GSL's rational function overflows far out, where the leading term is all that counts. */
static double log_erfc(double a)
{
    return a > 1e10 ? -a * a : a > 10 ? gsl_sf_log_erfc(a) : log(erfc(a));
}

/* ln Γ and its derivatives, for a ≥ 0. GSL leaves out the ends. */
static double log_gamma(double a)
{
    return !(a >= 0) ? NAN : a == 0 || isinf(a) ? INFINITY : gsl_sf_lngamma(a);
}

static double digamma(double a)
{
    return !(a >= 0) ? NAN : a < 1e-17 ? -1 / fabs(a) : a > 1e17 ? log(a) : gsl_sf_psi(a);
}

static double trigamma(double a)
{
    return !(a >= 0) ? NAN : a < 1e-9 ? 1 / (a * a) : a > 1e17 ? 1 / a : gsl_sf_psi_1(a);
}

const OperatorFacts operator_facts[OPERATOR_COUNT] = {
    [OP_NEGATE] = {negative_of, {"-1"}, .trend = TREND_FALLING},
    [OP_SQUARE] = {square_of, {"2*a"}, .trend = TREND_DIPPING},
    [OP_ABS] = {fabs, {"sign(a)"}, .trend = TREND_DIPPING},
    [OP_SIGN] = {sign_of, .trend = TREND_RISING},
    [OP_FLOOR] = {floor, .trend = TREND_RISING},
    [OP_SQRT] = {sqrt, {"0.5/v"}, TREND_RISING, .domain = {0, INFINITY}},
    [OP_EXP] = {exp, {"v"}, .trend = TREND_RISING},
    [OP_EXPM1] = {expm1, {"exp(a)"}, .trend = TREND_RISING},
    [OP_LOG] = {log, {"1/a"}, TREND_RISING, .domain = {0, INFINITY}},
    [OP_LOG1P] = {log1p, {"1/(1+a)"}, TREND_RISING, .domain = {-1, INFINITY}},
    [OP_LOG10] = {log10, {"1/(a*ln(10))"}, TREND_RISING, .domain = {0, INFINITY}},
    [OP_SIN] = {sin, .slope = {"cos(a)"}},
    [OP_COS] = {cos, .slope = {"-sin(a)"}},
    [OP_TAN] = {tan, .slope = {"1+v^2"}},
    [OP_ASIN] = {asin, {"1/sqrt(1-a^2)"}, TREND_RISING, .domain = {-1, 1}},
    [OP_ACOS] = {acos, {"-1/sqrt(1-a^2)"}, TREND_FALLING, .domain = {-1, 1}},
    [OP_ATAN] = {atan, {"1/(1+a^2)"}, .trend = TREND_RISING},
    [OP_SINH] = {sinh, {"cosh(a)"}, .trend = TREND_RISING},
    [OP_COSH] = {cosh, {"sinh(a)"}, .trend = TREND_DIPPING},
    [OP_TANH] = {tanh, {"1-v^2"}, .trend = TREND_RISING},
    [OP_ASINH] = {asinh, {"1/sqrt(a^2+1)"}, .trend = TREND_RISING},
    [OP_ACOSH] = {acosh, {"1/sqrt(a^2-1)"}, TREND_RISING, .domain = {1, INFINITY}},
    [OP_ATANH] = {atanh, {"1/(1-a^2)"}, TREND_RISING, .domain = {-1, 1}},
    [OP_ERF] = {erf, {"2/sqrt(pi)*exp(-a^2)"}, .trend = TREND_RISING},
    [OP_ERFC] = {erfc, {"-2/sqrt(pi)*exp(-a^2)"}, .trend = TREND_FALLING},
    [OP_LOG_ERFC] = {log_erfc,
                     {"a>1000 ? -2*a-1/a : -2/sqrt(pi)*exp(-a^2-v)"},
                     .trend = TREND_FALLING},
    [OP_LOG_GAMMA] =
        {log_gamma, {"digamma(a)"}, TREND_DIPPING, .domain = {0, INFINITY}, 1.4616321449683623},
    [OP_DIGAMMA] = {digamma, {"trigamma(a)"}, TREND_RISING, .domain = {0, INFINITY}},
    [OP_TRIGAMMA] = {trigamma, .trend = TREND_FALLING, {0, INFINITY}},
    [OP_ADD] = {.slope = {"1", "1"}},
    [OP_SUBTRACT] = {.slope = {"1", "-1"}},
    [OP_MULTIPLY] = {.slope = {"b", "a"}},
    [OP_PRODUCT_OR_ZERO] = {.slope = {"b", "a"}},
    [OP_DIVIDE] = {.slope = {"1/b", "-v/b"}},
    [OP_POWER] = {.slope = {"b*a^(b-1)", "v*ln(a)"}},
    [OP_ATAN2] = {.slope = {"b/(a^2+b^2)", "-a/(a^2+b^2)"}},
    [OP_LOG_ADD] = {.slope = {"1/(1+exp(b-a))", "1/(1+exp(a-b))"}},
    [OP_LOG_GAP] = {.slope = {"1/(1-exp(b-a))", "1/(1-exp(a-b))"}},
};

static double log_gap(double a, double b)
{
    return a == b ? -INFINITY : fmax(a, b) + log(-expm1(-fabs(a - b)));
}

double rarer_value(Operator op, double a, double b, double c)
{
    switch (op) {
    case OP_NOT:
        return a == 0;
    case OP_LESS:
        return a < b;
    case OP_AT_MOST:
        return a <= b;
    case OP_EQUAL:
        return a == b;
    case OP_AND:
        return a != 0 && b != 0;
    case OP_OR:
        return a != 0 || b != 0;
    case OP_POWER:
        return pow(a, b);
    case OP_MIN:
        return a < b || isnan(a) ? a : b;
    case OP_MAX:
        return a > b || isnan(a) ? a : b;
    case OP_ATAN2:
        return atan2(a, b);
    case OP_PRODUCT_OR_ZERO:
        return isnan(a * b) ? 0 : a * b;
    case OP_LOG_ADD:
        return a == b ? a + M_LN2 : log_add(a, b);
    case OP_LOG_GAP:
        return log_gap(a, b);
    case OP_SELECT:
        return c != 0 ? a : b;
    default:
        return operator_facts[op].function(a);
    }
}

double operator_value(Operator op, double a, double b, double c)
{
    return quick_value(op, a, b, c);
}
