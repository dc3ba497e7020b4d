# The static and the shared library, from one set of position-independent objects.

VERSION := $(shell cat VERSION)
SONAME := libmoray.so.$(firstword $(subst ., ,$(VERSION)))

sources_for = $(shell sed -n 's/^\([a-z][^ ]*\) .*\b$(1)\b.*/\1/p' c_glue/sources.txt)
LIBRARY_C := $(call sources_for,all)
LIBRARY_ASM := $(if $(ASM_TARGET),$(call sources_for,$(ASM_TARGET)))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_C) $(LIBRARY_ASM))

$(LIBRARY_OBJECTS): TARGET_FLAGS := -fPIC -fvisibility=hidden $(LIBRARY_CPU_FLAGS) \
    $(call compiler_flags,$(CC))

.PHONY: all
all: $(BUILD)/libmoray.a

# Appending keeps members that share a file name.
$(BUILD)/libmoray.a: $(LIBRARY_OBJECTS) | need-tool/$(firstword $(AR))
	$(call step,AR)rm -f $@ && $(AR) qcs $@ $^

ifeq ($(ARCH),windows)
all: $(BUILD)/moray.dll

# The linker exports what the version script leaves global, and writes the import library.
$(BUILD)/moray.dll: $(LIBRARY_OBJECTS) c_glue/exports.map
	$(call step,LINK)$(CC) -shared -Wl,--export-all-symbols,--version-script,c_glue/exports.map \
	    -Wl,--out-implib,$(@D)/libmoray.dll.a $(CFLAGS) $(LDFLAGS) $(LIBRARY_OBJECTS) -o $@
else
all: $(BUILD)/libmoray.so

# Lazy binding would save the vector registers on the stack, in the middle of a call. The library
# has no constructors, and some systems' start files would cost it its CET mark.
$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS) c_glue/exports.map
	$(call step,LINK)$(CC) $(ARCH_FLAGS) -shared -nostartfiles \
	    -Wl,-soname,$(SONAME),--version-script,c_glue/exports.map \
	    -Wl,-z,defs,-z,text,-z,relro,-z,now $(CFLAGS) $(LDFLAGS) $(LIBRARY_OBJECTS) -o $@

$(BUILD)/libmoray.so: $(BUILD)/$(SONAME)
	$(call step,LN)ln -sf $(SONAME) $@
endif
