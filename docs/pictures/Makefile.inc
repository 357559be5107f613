PHONY_TARGETS += pictures
pictures: metastab$(EXEEXT)
	xvfb-run -a -s '-screen 0 1920x1200x24' $(SHELL) $(srcdir)/%D%/make.sh \
		$(abs_builddir)/metastab
