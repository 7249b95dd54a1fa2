VERSION := 0.1.0
BUILD ?= build/release
CFLAGS ?= -O2 -g
PACKAGES := glib-2.0 jansson libxxhash libpng libisal OpenCL
PROJECT_FLAGS := -std=c11 -D_GNU_SOURCE -Wall -Wextra -pthread -Ilib $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
LIBRARIES := $(shell pkg-config --libs $(PACKAGES)) -lm
EMBEDDED := $(sort $(wildcard lib/kernels/*.* lib/kernels/*/*.* lib/live/page/*))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard runcl.c lib/*/*.c)) $(BUILD)/embedded.o $(BUILD)/version.o

runcl: $(OBJECTS)
	$(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(PROJECT_FLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/embedded.o: $(EMBEDDED) lib/embed.sh
	sh lib/embed.sh $(EMBEDDED) | $(CC) $(PROJECT_FLAGS) $(CFLAGS) -x c -c -o $@ -

$(BUILD)/version.o: Makefile
	printf 'const char runcl_version[]="$(VERSION)", runcl_build_type[]="release", runcl_cflags[]="$(CFLAGS)", runcl_ldflags[]="$(LDFLAGS)";' | $(CC) -x c -c -o $@ -

-include $(OBJECTS:.o=.d)
