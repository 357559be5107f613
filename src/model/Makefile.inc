# The model layer and its tests.
