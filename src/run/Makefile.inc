# The run layer and its tests.
