# The app layer and its tests.
