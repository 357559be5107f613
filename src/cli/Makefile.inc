# The cli layer and its tests.
