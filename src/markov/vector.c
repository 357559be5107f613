#include "metastab/markov/vector.h"

#include "metastab/base/system.h"

#include <math.h>

double *vector_new(int count)
{
    return allocate((size_t)count, sizeof(double));
}

double *vector_copy(const double *vector, int count)
{
    return memcpy(vector_new(count), vector, (size_t)count * sizeof *vector);
}

double vector_size(const double *vector, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += fabs(vector[i]);
    return sum;
}

double vector_normalise(double *vector, int count)
{
    const double size = vector_size(vector, count);
    if (size < 1e-300)
        return 0;
    vector_scale(vector, 1 / size, count);
    const double length = sqrt(vector_dot(vector, vector, count));
    vector_scale(vector, 1 / length, count);
    return size * length;
}
