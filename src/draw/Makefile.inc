# The draw layer and its tests.
