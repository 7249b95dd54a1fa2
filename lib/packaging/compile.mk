# Builds $(BUILD)/runcl, and an archive of lib/ for the test programs.

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
CFLAGS_release := -O2 -g
CFLAGS_debug := -O0 -g3
CFLAGS_sanitize := -O1 -g $(SANITIZERS)
CFLAGS_fuzz := $(CFLAGS_sanitize) -fsanitize=fuzzer-no-link
# GCC's shared runtimes refuse to start after Oclgrind's LD_PRELOAD, and lose UBSan's log_path.
LDFLAGS_sanitize := $(if $(findstring clang,$(CC)),,-static-libasan -static-libubsan)
ifndef CFLAGS_$(BUILD_TYPE)
$(error BUILD_TYPE is '$(BUILD_TYPE)'; use release, debug or sanitize)
endif
CFLAGS ?= $(CFLAGS_$(BUILD_TYPE))
LDFLAGS ?= $(LDFLAGS_$(BUILD_TYPE))

# By their pkg-config names. CivetWeb has none.
PACKAGES := OpenCL glib-2.0 jansson libxxhash libpng zlib libisal libjpeg libexif OpenEXR chafa \
	libwebp libwebpdemux
# Only their headers are used. lib/codec/library.c loads them when a file needs them.
LOADED_PACKAGES := libtiff-4 sdl2 cairo assimp
# Its structs change from one major version to the next.
ASSIMP_SONAME := $(notdir $(shell readlink $(shell pkg-config --variable=libdir assimp 2>/dev/null)/libassimp.so))
PROJECT_FLAGS := -std=c11 -D_GNU_SOURCE -Wall -Wextra -pthread -Ilib -DASSIMP_SONAME=$(ASSIMP_SONAME) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) 2>/dev/null))
# Each library that is loaded costs start-up time; this leaves out OpenEXR's C++ ones.
# glslang comes as archives, and later versions have fewer. Its C++ library is linked in too, which starts far
# sooner than the shared one.
GLSLANG_PARTS := glslang MachineIndependent OSDependent OGLCompiler GenericCodeGen SPIRV \
	glslang-default-resource-limits SPIRV-Tools-opt SPIRV-Tools
LIBRARY_FOLDER := $(shell pkg-config --variable=libdir glslang 2>/dev/null)
# glslang calls SPIRV-Tools only to optimise, validate or print, and runcl asks for none of that. Defining those
# calls as std::terminate leaves it out, which halves the executable and what it adds to a start.
UNUSED_CALLS := $(shell nm -u $(LIBRARY_FOLDER)/libSPIRV.a 2>/dev/null | grep -o '_ZN7glslang[0-9]*SpirvTools.*')
GLSLANG := $(foreach name,$(UNUSED_CALLS),-Wl,--defsym=$(name)=_ZSt9terminatev) \
	-Wl,--start-group $(foreach part,$(GLSLANG_PARTS),$(if $(wildcard $(LIBRARY_FOLDER)/lib$(part).*),-l$(part))) \
	-Wl,--end-group -l:libstdc++.a -static-libgcc -Wl,--gc-sections,-z,pack-relative-relocs
LIBRARIES := -Wl,--as-needed $(shell pkg-config --libs $(PACKAGES) 2>/dev/null) -lcivetweb $(GLSLANG) -lm

COMPILE = $(CC) $(PROJECT_FLAGS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

EMBEDDED := $(sort $(shell find lib/kernels $(wildcard lib/live/page) -type f ! -name '.*' ! -name '*~'))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(sort $(wildcard lib/*/*.c))) $(BUILD)/embedded.o $(BUILD)/version.o
ARCHIVE := $(BUILD)/libruncl.a

shell_quote = '$(subst ','\'',$1)'
c_string = "$(subst ?,\?,$(subst ",\",$(subst \,\\,$1)))"
# A recipe that writes its argument to the target, but leaves the file's date alone if nothing changed.
record = @mkdir -p $(@D); text=$(call shell_quote,$1); \
	[ "$$text" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$text" >$@

.PHONY: libraries-present

runcl: $(BUILD)/runcl FORCE
	@cmp -s $< $@ || cp -f $< $@

$(BUILD)/runcl: $(BUILD)/runcl.o $(ARCHIVE)
	$(LINK)

$(ARCHIVE): $(OBJECTS) $(BUILD)/files.txt
	@rm -f $@
	@$(AR) qcs $@ $(OBJECTS)

$(BUILD)/%.o: %.c $(BUILD)/flags.txt
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/embedded.o $(BUILD)/version.o: %.o: %.c $(BUILD)/flags.txt
	@$(COMPILE) -MMD -MP -c -o $@ $<

$(BUILD)/embedded.c: lib/embed.sh $(EMBEDDED) $(BUILD)/files.txt
	@sh $< $(EMBEDDED) >$@

$(BUILD)/version.c: FORCE
	$(call record,const char runcl_version[] = "$(VERSION)"; \
		const char runcl_build_type[] = "$(BUILD_TYPE)"; \
		const char runcl_cflags[] = $(call c_string,$(CFLAGS)); \
		const char runcl_ldflags[] = $(call c_string,$(LDFLAGS));)

$(BUILD)/flags.txt: libraries-present
	$(call record,$(COMPILE) $(LDFLAGS) $(LIBRARIES))

$(BUILD)/files.txt: FORCE
	$(call record,$(OBJECTS) $(EMBEDDED))

libraries-present:
	@{ pkg-config --print-errors --short-errors --exists $(PACKAGES) $(LOADED_PACKAGES) && \
		$(COMPILE) -E -include civetweb.h -include openexr.h -include spirv/unified1/spirv.h \
			-include glslang/Public/resource_limits_c.h -x c /dev/null >/dev/null; } || { \
		echo "A compiler or library is missing. On Debian or Ubuntu, 'make setup' installs them;"; \
		echo "elsewhere, install the 'build' group of lib/packaging/packages.txt."; exit 1; } >&2

-include $(wildcard $(BUILD)/*.d $(BUILD)/*/*/*.d)
