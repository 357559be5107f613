# In the order of the menu.
lessonsdir = $(pkgdatadir)/lessons
dist_lessons_DATA = \
	lessons/tour.md
