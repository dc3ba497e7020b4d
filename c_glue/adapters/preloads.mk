# How a preload is built: see preloads.h.

OBJDUMP ?= objdump
PRELOAD_OBJECTS := $(call objects,c_glue/adapters/preloads.c)
$(PRELOAD_OBJECTS): TARGET_FLAGS = $(ADAPTER_FLAGS)

# The version on symbol $(3) in library $(2) of adapter $(1)'s host.
symbol_version = $(or $(shell $(OBJDUMP) -T \
    "$$($(PKG_CONFIG) --variable=libdir $(call host_module,$(1)))/$(2)" | \
    awk '$$NF == "$(3)" && $$(NF - 1) != "Base" { print $$(NF - 1) }'),\
    $(error the $(1) preload needs a $(2) whose symbols have versions))

# $(1) is the versions that it defines. A reference that names none would take the first.
define link_preload
@printf '%s {};\n' UNUSED $(1) >$(BUILD)/obj/$(@F).map
$(call link_adapter,-Xlinker --version-script=$(BUILD)/obj/$(@F).map -ldl -pthread)
endef

# LTO would part the symbols' versions from their definitions.
$(call objects,$(wildcard c_glue/adapters/*/preload.c)): override CFLAGS += -fno-lto
$(call examining,c_glue/adapters/% bench/hosts/%): INCLUDES += -DHOST_VERSION='"HOST"'
