#include "metastab/core/model.h"

#define MODEL(name) extern const ModelType name##_model;
#include "list.h"
#undef MODEL

#define MODEL(name) &name##_model,
const ModelType *const model_types[] = {
#include "list.h"
    NULL};
