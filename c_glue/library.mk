# libmoray.a and libmoray.so, from one set of position-independent objects.

ARCH := x86_64
ifneq ($(ARCH),x86_64)
$(error ARCH=$(ARCH) is not supported: Moray builds for x86_64)
endif

SONAME := libmoray.so.0
LIBRARY_C := $(wildcard c_glue/*.c c_glue/modes/*.c c_glue/portable/*.c c_glue/schedules/*.c)
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_C) $(wildcard asm/x86_64/*.asm))

$(LIBRARY_OBJECTS): TARGET_FLAGS := -fPIC -fvisibility=hidden -fcf-protection

.PHONY: all
all: $(BUILD)/libmoray.a $(BUILD)/libmoray.so

# Appending keeps members that share a file name.
$(BUILD)/libmoray.a: $(LIBRARY_OBJECTS) | need-tool/$(firstword $(AR))
	$(call step,AR)rm -f $@ && $(AR) qcs $@ $^

# Lazy binding would save the vector registers on the stack, in the middle of a call.
$(BUILD)/$(SONAME): $(LIBRARY_OBJECTS) c_glue/exports.map
	$(call step,LINK)$(CC) -shared -Wl,-soname,$(SONAME),--version-script,c_glue/exports.map \
	    -Wl,-z,defs,-z,text,-z,relro,-z,now $(CFLAGS) $(LDFLAGS) $(LIBRARY_OBJECTS) -o $@

$(BUILD)/libmoray.so: $(BUILD)/$(SONAME)
	$(call step,LN)ln -sf $(SONAME) $@
