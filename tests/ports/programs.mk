# The programs that check a port. They build for every target.

PORTS := $(BUILD)/ports
WALKER := $(if $(filter windows,$(ARCH)),$(call objects,tests/ports/windows/unwinding.c))
MODES_OBJECTS := $(call objects,tests/ports/modes.c) $(WALKER)

link_port = $(call step,LINK)$(CC) $(ARCH_FLAGS) $(CFLAGS) $(LDFLAGS) \
    $(filter %.o %.a,$^) $(1) -o $@

$(PORTS)/modes-static$(EXE): $(call objects,tests/ports/static.c bench/cycles/kernels.c) \
        $(MODES_OBJECTS) $(BUILD)/libmoray.a
	$(call link_port)

$(PORTS)/modes-shared$(EXE): $(call objects,tests/ports/shared.c) $(MODES_OBJECTS) \
        $(BUILD)/$(if $(EXE),moray.dll,libmoray.so)
	$(call link_port,-L$(BUILD) -lmoray)

$(PORTS)/planted.exe: $(call objects,$(wildcard tests/ports/windows/planted.*)) $(WALKER)
	$(call link_port)

$(PORTS)/stack$(EXE): $(call objects,tests/ports/stack.c) $(BUILD)/libmoray.a
	$(call link_port)

.PHONY: port-programs
port-programs: all $(PORTS)/modes-static$(EXE) $(PORTS)/modes-shared$(EXE) $(PORTS)/stack$(EXE) \
    $(if $(WALKER),$(PORTS)/planted.exe)
