# make install and uninstall. docs/guide/install.md describes the variables.

PREFIX ?= /usr/local
LDCONFIG ?= ldconfig

# The script gets its paths from the environment, where they need no quoting.
INSTALLING := install uninstall deb
$(foreach name,PREFIX LIBDIR MODULESDIR DESTDIR LDCONFIG BUILD ARCH VERSION SONAME,\
    $(eval $(INSTALLING): export MORAY_$(name) = $$($(name))))
$(INSTALLING): export MORAY_POINTER_SIZE = \
    $(shell echo __SIZEOF_POINTER__ | $(CC) $(ARCH_FLAGS) $(CFLAGS) -E -P -)
$(INSTALLING): export MORAY_HEADERS = $(wildcard c_glue/include/*.h) $(ADAPTER_HEADERS)
$(INSTALLING): export MORAY_ADAPTERS = $(EVERY_ADAPTER_LIBRARY:$(BUILD)/%=%)
$(INSTALLING): export MORAY_OPENSSL_MODULES = \
    $(if $(LINUX_X86),$(shell $(PKG_CONFIG) --variable=modulesdir libcrypto 2>/dev/null))

.PHONY: install uninstall

# An adapter is installed if it has been built, or is being built, and is first brought up to date.
install: all $(wildcard $(ADAPTER_LIBRARIES)) $(filter adapters,$(MAKECMDGOALS))
	@packaging/install.sh install

uninstall:
	@packaging/install.sh uninstall
