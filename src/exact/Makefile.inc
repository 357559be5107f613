# The exact layer and its tests.
