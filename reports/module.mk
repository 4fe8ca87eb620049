# KaTeX is embedded apart from the other assets, since it is large and never changes.
KATEX ?= /usr/share/javascript/katex
OBJECTS += $(BUILD)/katex_table.o

$(BUILD)/katex.css: reports/html/katex.sh reports/html/katex.notice | have-packages
	@mkdir -p $(@D) && reports/html/katex.sh $(KATEX) reports/html/katex.notice > $@

# The paths are dropped from the table: they would differ from one build to another.
$(BUILD)/katex_table.c: base/embed.sh $(BUILD)/katex.css
	@base/embed.sh $(KATEX)/katex.min.js $(BUILD)/katex.css | sed 's|^{".*/|{"|' > $@

$(BUILD)/katex_table.o: $(BUILD)/katex_table.c
	@echo "compile KaTeX"
	@$(COMPILE) -Dassets=katex_assets -c -o $@ $<
