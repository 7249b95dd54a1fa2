# docs/development.md describes the targets and variables.
VERSION := 0.1.0
BUILD_TYPE ?= release
BUILD ?= build/$(BUILD_TYPE)
PREFIX ?= /usr/local

AFTER_SETUP := $(filter-out setup,$(MAKECMDGOALS))

ifneq ($(filter setup,$(MAKECMDGOALS)),)

# The other goals go to a second make, which sees the libraries that setup has installed.
.PHONY: $(MAKECMDGOALS)
setup:
	@sh lib/packaging/setup.sh build $(AFTER_SETUP)
	$(if $(AFTER_SETUP),@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc)) $(AFTER_SETUP))
$(AFTER_SETUP): setup
	@:

else

.DELETE_ON_ERROR:
.PHONY: all demo gallery clean FORCE

all: runcl

demo: runcl
	./runcl examples/pathtracer.cl out.png

gallery: runcl
	PATH="$$PWD:$$PATH" bash examples/gallery.sh

clean:
	rm -rf build runcl

include lib/packaging/compile.mk lib/packaging/install.mk tests/checks.mk

endif
