#include "metastab/draw/theme.h"

#include <math.h>

typedef struct {
    double r, g, b;
} Light;

static double decode(Rgb channel)
{
    const double value = (channel & 0xff) / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static Rgb encode(double light)
{
    const double value = light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
    return (Rgb)lround(255 * fmin(fmax(value, 0), 1));
}

static Light light_of(Rgb colour)
{
    return (Light){decode(colour >> 16), decode(colour >> 8), decode(colour)};
}

Oklab rgb_oklab(Rgb colour)
{
    const Light c = light_of(colour);
    const double l = cbrt(0.4122214708 * c.r + 0.5363325363 * c.g + 0.0514459929 * c.b);
    const double m = cbrt(0.2119034982 * c.r + 0.6806995451 * c.g + 0.1073969566 * c.b);
    const double s = cbrt(0.0883024619 * c.r + 0.2817188376 * c.g + 0.6299787005 * c.b);
    return (Oklab){0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
                   1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
                   0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

static Rgb oklab_rgb(Oklab c)
{
    const double l = pow(c.lightness + 0.3963377774 * c.a + 0.2158037573 * c.b, 3);
    const double m = pow(c.lightness - 0.1055613458 * c.a - 0.0638541728 * c.b, 3);
    const double s = pow(c.lightness - 0.0894841775 * c.a - 1.2914855480 * c.b, 3);
    return encode(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s) << 16 |
           encode(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s) << 8 |
           encode(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s);
}

Rgb rgb_blend(Rgb from, Rgb to, double share)
{
    const Oklab p = rgb_oklab(from), q = rgb_oklab(to);
    return oklab_rgb((Oklab){p.lightness + share * (q.lightness - p.lightness),
                             p.a + share * (q.a - p.a), p.b + share * (q.b - p.b)});
}

double rgb_luminance(Rgb colour)
{
    const Light c = light_of(colour);
    return 0.2126 * c.r + 0.7152 * c.g + 0.0722 * c.b;
}

double rgb_contrast(Rgb a, Rgb b)
{
    const double ratio = (rgb_luminance(a) + 0.05) / (rgb_luminance(b) + 0.05);
    return fmax(ratio, 1 / ratio);
}
