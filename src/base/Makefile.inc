# The base layer and its tests.
