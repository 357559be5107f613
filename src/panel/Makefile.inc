# The panel layer and its tests.
