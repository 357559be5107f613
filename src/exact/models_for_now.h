#include "models/mixture/mixture.h"
#include "models/spins/spins.h"
#include "models/valley/valley.h"
#include "schemes/schemes.h"

extern const ModelType mixture_model, valley_model;
