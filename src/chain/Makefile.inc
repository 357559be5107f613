# The chain layer and its tests.
