# Installation and the source tarball.

BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions
TARBALL ?= runcl-$(VERSION).tar.gz

.PHONY: install uninstall dist

$(BUILD)/runcl.1: lib/packaging/manpage.awk docs/runcl.1.in $(BUILD)/runcl
	@$(BUILD)/runcl --help | awk -v version=$(VERSION) -f $< - docs/runcl.1.in >$@

install: $(BUILD)/runcl $(BUILD)/runcl.1
	install -D -m 755 $(BUILD)/runcl "$(DESTDIR)$(BINDIR)/runcl"
	install -D -m 644 $(BUILD)/runcl.1 "$(DESTDIR)$(MANDIR)/man1/runcl.1"
	install -D -m 644 lib/packaging/completion.bash "$(DESTDIR)$(COMPLETIONDIR)/runcl"

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/runcl" "$(DESTDIR)$(MANDIR)/man1/runcl.1" "$(DESTDIR)$(COMPLETIONDIR)/runcl"

dist:
	git archive --format=tar.gz --prefix=runcl-$(VERSION)/ -o "$(TARBALL)" HEAD
