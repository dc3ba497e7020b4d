# `make adapters` builds the adapters whose hosts are installed, and names the rest.
#
# Each folder's makefile adds its NAME to ADAPTERS, and sets what it has of these:
#   NAME_HOST       the host's pkg-config modules, of which the first that is installed is used
#   NAME_VERSION    for a preload, the version on the host's symbols
#   NAME_HEADERS    installed beside moray.h
#   NAME_LIBRARIES  built in $(BUILD), and installed at the same path under LIBDIR
# tests/adapters/NAME.mk gives the recipe of check-adapter/NAME.

ADAPTERS :=

host_module = $(firstword $(call installed,$($(1)_HOST)))
host_cflags = $(call package_cflags,$(call host_module,$(1))) \
    $(addprefix -DHOST_VERSION=,$(patsubst %,'"%"',$($(1)_VERSION)))
host_libs = $(call package_libs,$(call host_module,$(1)))

ADAPTER_FLAGS := -fPIC -fvisibility=hidden $(LIBRARY_CPU_FLAGS)

# A library that holds its own copy of Moray and exports none of it. $(1) is more for the linker.
# Lazy binding would save the vector registers on the stack.
link_adapter = $(call step,LINK)$(CC) $(ARCH_FLAGS) -shared \
    -Wl,--exclude-libs,ALL,-z,defs,-z,text,-z,relro,-z,now $(CFLAGS) $(LDFLAGS) \
    $(filter %.o,$^) $(filter %.a,$^) $(1) -o $@

include c_glue/adapters/preloads.mk
include $(sort $(wildcard c_glue/adapters/*/*.mk))

PRESENT_ADAPTERS := $(foreach name,$(ADAPTERS),$(if $(call host_module,$(name)),$(name)))
ABSENT_ADAPTERS := $(filter-out $(PRESENT_ADAPTERS),$(ADAPTERS))

# For `make install`. A header needs its host only when it is used.
ADAPTER_HEADERS := $(foreach name,$(ADAPTERS),$($(name)_HEADERS))
ADAPTER_LIBRARIES := $(foreach name,$(PRESENT_ADAPTERS),$($(name)_LIBRARIES))
EVERY_ADAPTER_LIBRARY := $(foreach name,$(ADAPTERS),$($(name)_LIBRARIES))

# For `make lint`: patterns of the files that cannot be compiled here.
ABSENT_ADAPTER_FILES := $(foreach name,$(ABSENT_ADAPTERS),\
    c_glue/adapters/$(name)/% tests/adapters/$(name)% bench/hosts/$(name)%)

adapter_news = $(if $(filter $(1),$(ABSENT_ADAPTERS)),left out: pkg-config finds no $(ARCH) \
    $(subst $() , or ,$($(1)_HOST)),$(strip $($(1)_LIBRARIES) $($(1)_HEADERS)))

.PHONY: adapters check-adapters $(ADAPTERS:%=check-adapter/%)
adapters: $(ADAPTER_LIBRARIES)
	@$(foreach name,$(ADAPTERS),printf '%-12s %s\n' $(name) '$(call adapter_news,$(name))';) :

programs: $(ADAPTER_LIBRARIES)
check-arch: check-adapters

# Debian cannot install every host for both architectures, so CI insists only on the 64-bit ones.
check-adapters: adapters $(PRESENT_ADAPTERS:%=check-adapter/%)
	$(if $(and $(CI),$(filter x86_64,$(ARCH)),$(ABSENT_ADAPTERS)),\
	    $(error CI needs the hosts of $(ABSENT_ADAPTERS): run 'make deps'))

-include $(wildcard $(BUILD)/obj/*/adapters/*/*.d)
