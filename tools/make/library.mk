# What plain `make` builds, for any target: the static and the shared library, from one set of
# position-independent objects, and moray-info.

VERSION := $(shell cat VERSION)
SONAME := libmoray.so.$(firstword $(subst ., ,$(VERSION)))

# The files of sources.txt that have the word $(1) beside them.
sources_for = $(shell awk '/^[a-z]/ && / $(1)( |$$)/ { print $$1 }' c_glue/sources.txt)
LIBRARY_C := $(call sources_for,all)
LIBRARY_ASM := $(if $(ASM_TARGET),$(call sources_for,$(ASM_TARGET)))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_C) $(LIBRARY_ASM))

$(LIBRARY_OBJECTS): TARGET_FLAGS := -fPIC -fvisibility=hidden $(LIBRARY_CPU_FLAGS) \
    $(call compiler_flags,$(CC))

.PHONY: all
all: $(BUILD)/libmoray.a

$(BUILD)/libmoray.a: $(LIBRARY_OBJECTS) c_glue/sources.txt | need-tool/$(firstword $(AR))
	$(archive)

ifeq ($(ARCH),windows)
all: $(BUILD)/moray.dll

# The linker exports what the version script leaves global, and writes the import library.
$(BUILD)/moray.dll: $(LIBRARY_OBJECTS) c_glue/sources.txt c_glue/exports.map
	$(link) -shared -Wl,--export-all-symbols,--version-script,c_glue/exports.map \
	    -Wl,--out-implib,$(@D)/libmoray.dll.a
else
all: $(BUILD)/libmoray.so

# The library has no constructors, and some systems' start files would cost it its CET mark.
$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS) c_glue/sources.txt c_glue/exports.map
	$(link) $(SHARED_LIBRARY) -nostartfiles -Wl,-soname,$(SONAME),--version-script,c_glue/exports.map

$(BUILD)/libmoray.so: $(BUILD)/$(SONAME)
	$(call step,LN)ln -sf $(SONAME) $@
endif

# moray-info, and the C that it shares with other programs, run on any CPU that the library does.
INFO_OBJECTS := $(call objects,$(wildcard tools/info/*.c tools/support/*.c))
$(INFO_OBJECTS): TARGET_FLAGS := $(LIBRARY_CPU_FLAGS)

all: $(BUILD)/moray-info$(EXE)
$(BUILD)/moray-info$(EXE): $(INFO_OBJECTS) $(BUILD)/libmoray.a
	$(link)
