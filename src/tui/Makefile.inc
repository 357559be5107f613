# The tui layer and its tests.
