# In the order of the menu.
lessonsdir = $(pkgdatadir)/lessons
dist_lessons_DATA = \
	lessons/tour.md \
	lessons/converged.md \
	lessons/stages.md \
	lessons/bottlenecks.md \
	lessons/heat.md \
	lessons/ladders.md \
	lessons/transitions.md \
	lessons/heat-fails.md \
	lessons/dampening.md \
	lessons/hurts.md
