# The code there runs in a child that shares its parent's memory, which sanitizers cannot follow.
$(BUILD)/solver/judge/sandbox/spawn.o: private SANITIZER_FLAGS :=
